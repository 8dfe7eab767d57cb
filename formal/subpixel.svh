// Launches, rows and beats reach the iterators in the order in which the sequencer sent them.

// One bit a stage, first stage lowest: it holds a beat or a fence.
wire [4:0] f_beats = {
    late_step_beat_lanes[0] || late_step_beat_fence,
    steps_3_beat_lanes[0] || steps_3_beat_fence,
    steps_2_beat_lanes[0] || steps_2_beat_fence,
    steps_1_beat_lanes[0] || steps_1_beat_fence,
    steps_0_beat_lanes[0] || steps_0_beat_fence};

`ifdef TOP
localparam F_DELAY = $bits(f_beats);
reg [3*F_DELAY-1:0] f_orders;
reg [F_DELAY-1:0] f_since_reset;

always @(posedge clk) begin
  f_orders <= {f_orders, step_launch, step_row, step_beat_lanes[0]};
  f_since_reset <= rst ? 0 : {f_since_reset, 1'b1};
end

keeps_the_order: assert property (
    !f_since_reset[F_DELAY-1]
        || {late_step_launch, late_step_row, late_step_beat_lanes[0]} == f_orders[3*F_DELAY-1-:3]);

passes_a_launch_with_a_beat: cover property (late_step_launch && late_step_beat_lanes[0]);
`endif
