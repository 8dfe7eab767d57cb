// Primitives are at least a period apart, and none keeps the launcher for long.

// The cycles since the last primitive, up to 31.
reg [4:0] f_age;

always @(posedge clk) f_age <= rst ? 5'd31 : launching ? 5'd0 : f_age + (f_age != 31);

primitives_are_a_period_apart: assert property (!launching || f_age >= `PERIOD - 1);
a_turn_ends: assert property (!is_running || (step < `LONGEST_TURN && step == f_age));
takes_nothing_during_a_turn: assert property (
    !is_running || (!has_command && (!job_ready || is_ending)));
ends_when_it_must: assert property (
    is_running ? step < 16 ? !is_ending : is_ending == (step == last_wait + 1) && step <= last_wait + 1
        : f_age >= `PERIOD && !is_ending);

`ifdef TOP
two_primitives_follow_each_other: cover property (launching && is_running && step == `LONGEST_TURN - 1);
`endif
