// The registers of a launch stay as they are until Y correction has taken them.

wire f_launch_leaves = queue_valid && unblocked && queue_head_launch;

`ifdef TOP
wire [511:0] f_used = {
    outline_x_top, outline_y_top, outline_x_mid, outline_y_mid, outline_y_bot, outline_style_kind,
    outline_style_leftward, outline_style_swapxy, outline_exact,
    slope_0, slope_1, slope_2, extension_0, extension_1, extension_2};
reg [511:0] f_used_before;
reg f_refused;

always @(posedge clk) begin
  f_used_before <= f_used;
  f_refused <= valid && !ready && !rst;
end

offer_holds: assert property (!f_refused || (valid && f_used == f_used_before));

a_write_waits: cover property (f_refused && queue_valid && queue_head_write_to_even);
`endif
