// The slopes stay as they are while they are multiplied, and the results until they are taken.

wire [1:0] f_primitives = !ready + !vacant;

outputs_have_one_state: assert property ($countones({vacant, finishing, valid}) == 1);
one_edge_has_the_turn: assert property ($countones(turn) == 1);

`ifdef TOP
wire [511:0] f_operands = {
    held_x_top, held_x_mid, top_fraction, mid_fraction, held_slope_0, held_slope_1, held_slope_2,
    held_extension_0, held_extension_1, held_extension_2};
wire [511:0] f_results = {
    rows_first, rows_last, rows_fraction, start_0, start_1, start_2, step_0, step_1, step_2};
reg [511:0] f_operands_before;
reg [511:0] f_results_before;
reg f_working;
reg f_refused;

always @(posedge clk) begin
  f_operands_before <= f_operands;
  f_results_before <= f_results;
  f_working <= !ready && !rst;
  f_refused <= valid && !wanted && !rst;
end

operands_hold: assert property (!f_working || f_operands == f_operands_before);
offer_holds: assert property (!f_refused || (valid && f_results == f_results_before));

two_primitives_inside: cover property (f_refused && f_working && offered);
`endif
