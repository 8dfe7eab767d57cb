// What the sequencer executes is at the head of its queue here.

(* hierconn *) wire [7:0] \writes.f_unpublished , \starts.f_unpublished ;

the_copy_keeps_step: assert property (executed == activity_executed);
a_write_is_there: assert property (!activity_executed || writes_head_valid);
a_start_is_there: assert property (!(activity_launched || activity_row) || starts_head_valid);

queues_publish_at_once: assert property (writes.f_unpublished == 0 && starts.f_unpublished == 0);

// With v2200 timing the iterators read their registers directly, so a write must keep its cycle.
reg [3:0] f_activity;
reg [70:0] f_head;

always @(posedge clk) begin
  f_activity <= {activity_executed, activity_launched, activity_row, activity_beat};
  f_head <= {writes_head_bank, writes_head_pair, writes_head_to_even, writes_head_to_odd,
      writes_head_even, writes_head_odd};
end

sends_what_has_executed: assert property (
    f_was_reset ? !write_valid
        : {write_valid, step_launch, step_row, step_beat} == f_activity && f_head
            == {write_bank, write_pair, write_to_even, write_to_odd, write_even, write_odd});
