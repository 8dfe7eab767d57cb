// The handshake rules at setup's ports, and the accounts of its two credits.

(* hierconn *) wire [7:0] \jobs.f_count , \merge.queue.f_count ;
(* hierconn *) wire [9:0] \merge.f_entries ;
(* hierconn *) wire [2:0] \classifier.f_words ;
(* hierconn *) wire [4:0] \launcher.step ;
(* hierconn *) wire \launcher.is_running , \launcher.has_command ;

reg [95:0] f_command_before;
reg f_stalled;
// No word has been taken since the reset.
reg f_untouched;
// One bit for each of the last cycles in which a job set out, or left its queue.
reg [`JOB_LATENCY-1:0] f_spent;
reg [1:0] f_left;
wire [95:0] f_command =
    {command_odd, command_even, command_opcode, command_d, command_s2, command_s1};

always @(posedge clk) begin
  f_command_before <= f_command;
  f_stalled <= command_valid && !command_ready && !rst;
  f_untouched <= rst || (f_untouched && !(list_valid && list_ready));
  f_spent <= rst ? 0 : {f_spent, job_credit_spend};
  f_left <= rst ? 0 : {f_left, jobs_head_valid && launcher_job_ready};
end

a_stalled_command_holds: assert property (
    !f_stalled || (command_valid && f_command == f_command_before));
nothing_is_valid_after_reset: assert property (
    !f_untouched || (!command_valid && idle && list_ready && fault == 0));
idle_holds_nothing: assert property (
    !idle || !(command_valid || classifier.f_words || job_credit_outstanding
        || command_credit_outstanding));

jobs_are_counted: assert property (
    job_credit_outstanding == $countones(f_spent) + jobs.f_count + $countones(f_left));
commands_are_counted: assert property (command_credit_outstanding == merge.f_entries + merge_left);
the_parser_stops_in_time: assert property (job_credit_outstanding <= `JOB_CREDIT + 4);
// A primitive that has been launched may send a command in each step that it has left.
the_launcher_stops_in_time: assert property (
    command_credit_outstanding + (launcher_source != 0) + launcher.has_command
        + (launcher.is_running ? `LONGEST_TURN - launcher.step : 0)
        <= `COMMAND_CREDIT + `LONGEST_TURN + 4);
neither_queue_is_ever_full: assert property (jobs.f_count < 64 && merge.queue.f_count < 255);

words_are_refused: cover property (!list_ready);
a_primitive_is_launched: cover property (launcher_primitive_valid);
