// The Wishbone wrapper answers only a master that asks, and a write takes effect if and only if it
// is acknowledged. The master may give up in any cycle.

(* hierconn *) wire \window.command_valid , \window.taken , \window.resetting , \window.clearing ,
    \window.was_synced , \window.was_refused , \window.core_activity_executed ;
(* hierconn *) wire [5:0] \window.queued_outstanding ;
(* hierconn *) wire [7:0] \window.irq_enable , \window.command_opcode , \window.command_d ,
    \window.command_s2 , \window.command_s1 ;
(* hierconn *) wire [31:0] \window.even , \window.odd , \window.command_even , \window.command_odd ;

wire f_asks = wb_cyc_i && wb_stb_i;
wire f_answered = wb_ack_o || wb_err_o;
wire [46:0] f_request = {wb_we_i, wb_adr_i, wb_sel_i, wb_dat_i};
wire f_to_register = wb_adr_i[9:8] == 1;
wire f_writable = f_to_register || wb_adr_i == 1 || (wb_adr_i >= 3 && wb_adr_i <= 7);
wire f_readable = f_to_register || wb_adr_i <= 12 || (wb_adr_i >= 64 && wb_adr_i < 112);
wire f_refused = wb_we_i ? wb_sel_i != 0 && !(f_writable && &wb_sel_i) : !f_readable;
wire f_stores = wb_ack_o && wb_we_i && &wb_sel_i && !rst;

// What the acknowledged writes alone make of the window.
reg [31:0] f_even, f_odd;
reg [7:0] f_irq_enable;
reg [1:0] f_control;
reg f_queued;
reg [23:0] f_instruction;
reg [7:0] f_s1;
reg [63:0] f_data;
// The bits of STATUS that were set and that no such write has cleared.
reg [1:0] f_sticky;
reg f_was_waiting;
reg f_refusal_answered;
reg [46:0] f_request_before;

always @(posedge clk) begin
  if (f_stores && wb_adr_i == 3) f_irq_enable <= wb_dat_i[7:0];
  if (f_stores && wb_adr_i == 5) f_even <= wb_dat_i;
  if (f_stores && wb_adr_i == 6) f_odd <= wb_dat_i;
  f_control <= f_stores && wb_adr_i == 4 ? wb_dat_i[1:0] : 2'b00;
  f_sticky <= {window.was_refused, window.was_synced}
      & ~(f_stores && wb_adr_i == 1 ? wb_dat_i[7:6] : 2'b00);
  if (window.taken) f_queued <= 1'b0;
  if (f_stores && (f_to_register || wb_adr_i == 7)) begin
    f_queued <= 1'b1;
    f_instruction <= f_to_register ? {8'hF0, wb_adr_i[7:0], wb_dat_i[15:8]} : wb_dat_i[31:8];
    f_s1 <= wb_dat_i[7:0];
    f_data <= {f_odd, f_to_register ? wb_dat_i : f_even};
  end
  if (rst) {f_irq_enable, f_even, f_odd, f_control, f_sticky, f_queued} <= {72'd0, 2'b10, 3'd0};
  f_was_waiting <= f_asks && !f_answered && !rst;
  f_refusal_answered <= f_answered && f_refused && !rst;
  f_request_before <= f_request;
end

a_request_holds_until_it_ends: assume property (
    !(f_was_waiting && f_asks) || f_request == f_request_before);
// This follows from `commands_are_counted` in core.svh.
only_queued_commands_execute: assume property (
    !window.core_activity_executed || window.queued_outstanding != 0);

answers_only_with_cyc_and_stb: assert property (f_asks || !f_answered);
never_answers_twice_at_once: assert property (!(wb_ack_o && wb_err_o));
err_is_for_refusals_if_asked_for: assert property (
    wb_err_o == (`SIGNALS_ERRORS && f_answered && f_refused));
a_refused_read_gives_zero: assert property (
    !(f_answered && f_refused && !wb_we_i) || wb_dat_o == 0);
a_refusal_is_recorded: assert property (!f_refusal_answered || window.was_refused);

words_follow_acknowledged_writes: assert property (
    {window.irq_enable, window.even, window.odd, window.clearing, window.resetting}
        == {f_irq_enable, f_even, f_odd, f_control});
commands_follow_acknowledged_writes: assert property (
    window.command_valid == f_queued && (!f_queued || {f_instruction, f_s1, f_data} == {
        window.command_opcode, window.command_d, window.command_s2, window.command_s1,
        window.command_odd, window.command_even}));
only_acknowledged_writes_clear_status: assert property (
    (f_sticky & ~{window.was_refused, window.was_synced}) == 0);
no_command_is_taken_without_room: assert property (
    window.queued_outstanding + window.command_valid <= 32);

a_command_is_queued: cover property (f_queued);
a_refusal_is_answered: cover property (f_refusal_answered);
a_write_is_given_up_at_its_answer: cover property (writing && window_write_done && !f_asks);
