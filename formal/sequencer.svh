// A launch waits for the primitive before it, and so does whatever issue.svh says must wait.

(* hierconn *) wire [7:0] \instructions.f_count , \instructions.f_unpublished , \rows.f_count ,
    \rows.f_unpublished , \answered_line.f_count ;
(* hierconn *) wire [63:0] \answered_line.f_stages ;

(* hierconn *) wire [1:0] \next_instruction.f_count , \next_row.f_count ;

(* hierconn *) wire [7:0] \activity_line.stages ;
(* hierconn *) wire [63:0] \beat_valid_line.f_stages , \busy_line.f_stages , \raised_line.f_stages ;

// What the outputs will show in the next cycle.
wire f_executed, f_launched, f_row, f_beat;
assign {f_beat, f_row, f_launched, f_executed} = activity_line.stages[3:0];
wire f_beat_valid = beat_valid_line.f_stages[0];
wire f_busy = busy_line.f_stages[0];

executing_is_a_cycle_early: assert property (executing == f_executed);
only_what_executes_raises_faults: assert property (
    (raised_line.f_stages[1:0] & ~{activity_executed, f_executed}) == 0);

wire [7:0] f_instructions = arriving_valid + instructions.f_count + next_instruction.f_count;
wire [7:0] f_rows = rows.f_count + next_row.f_count;
wire [1:0] f_just_issued = answered_line.f_stages[1:0];
wire f_row_leaves = next_row_outlet_valid && next_row_outlet_ready;
// The rows in the queue that end a primitive.
reg [7:0] f_queued_last_rows;
// More of its primitive follows the newest row, and the one that left most recently.
reg f_more_rows_pushed;
reg f_more_rows_taken;

always @(posedge clk) begin
  f_queued_last_rows <=
      f_queued_last_rows + (row_valid && row_extent_last) - (f_row_leaves && extent_last);
  if (row_valid) f_more_rows_pushed <= !row_extent_last;
  if (f_row_leaves) f_more_rows_taken <= !extent_last;
  if (rst) {f_queued_last_rows, f_more_rows_pushed, f_more_rows_taken} <= 0;
end

// What follows for `last` from fifo.svh and skid.svh: no more leave than entered, and the newest leaves last.
rows_keep_their_order: assume property (
    f_queued_last_rows <= f_rows
        && (f_rows == 0 ? f_more_rows_taken == f_more_rows_pushed
            : f_more_rows_pushed || f_queued_last_rows != 0));

launch_waits_for_the_last_pixel: assert property (
    !launch || (!f_more_rows_taken && (!drawing || (emit && last_beat))));

knows_of_more_rows: assert property (rows_left == f_more_rows_taken);
lookahead_is_counted: assert property (
    arriving_valid == f_just_issued[0]
        && arriving_valid + instructions.f_unpublished == answered_line.f_count
        && rows.f_unpublished == 0);
a_beat_is_pixels_or_a_fence: assert property (
    (!f_beat || f_beat_valid) && (!activity_beat || beat_valid));

free_only_with_the_last_beat: assert property (!(free && drawing) || (last_beat && may_emit));

// What holds for every instruction that enters the queue holds for the one at its head.
function f_well_formed(input launch, blocking, input [2:0] waits);
  f_well_formed = blocking == (waits != WAIT_NEVER) && (!launch || (blocking && waits != WAIT_SYNC));
endfunction

instructions_are_well_formed: assert property (
    !instruction_valid || f_well_formed(
        instruction_order_launch, instruction_order_blocking, instruction_order_waits));
instructions_stay_well_formed: assume property (
    !next_instruction_outlet_valid || f_well_formed(
        next_instruction_outlet_launch, next_instruction_outlet_blocking, next_instruction_outlet_waits));

`ifdef FAST
wire f_resting = free && !drawing && !rows_left && !f_busy && !f_beat_valid;

a_launch_shares_the_last_beat: cover property (launch && emit);
`else
wire f_resting = free && !drawing && !rows_left && !f_busy && !f_beat_valid && setup == 0;

reg f_was_blocking;

always @(posedge clk) f_was_blocking <= next_instruction_outlet_blocking;

what_must_wait_does: assert property (!(f_busy && f_executed && f_was_blocking));

an_instruction_runs_on: cover property (busy && activity_executed);
`endif
