// Counts the commands that the launcher has named and that have not left.

localparam F_LEAD = `MERGE_LEAD - 1;
(* hierconn *) wire [3*F_LEAD-1:0] \coming_line.stages ;
(* hierconn *) wire [7:0] \queue.f_count , \queue.f_unpublished ;

// For each stage of the delay line, the commands from there to its end. As registers, these sums
// are each one step from the next, which a solver finds far easier than one long sum.
reg [8*F_LEAD-1:0] f_sums;
wire [8*F_LEAD+7:0] f_later = {8'd0, f_sums};
reg f_sums_hold;
integer f_at;

always @(posedge clk) begin
  f_sums[7:0] <= f_sums[7:0] + (source != 0) - (coming != 0);
  for (f_at = 1; f_at < F_LEAD; f_at = f_at + 1)
    f_sums[8*f_at +: 8] <= f_sums[8*(f_at-1) +: 8] - (coming != 0);
  if (rst) f_sums <= 0;
end

integer f_stage;
always @* begin
  f_sums_hold = 1'b1;
  for (f_stage = 0; f_stage < F_LEAD; f_stage = f_stage + 1)
    if (f_later[8*f_stage +: 8]
            != f_later[8*(f_stage+1) +: 8] + (coming_line.stages[3*f_stage +: 3] != 0)
        || f_later[8*f_stage +: 8] > F_LEAD - f_stage || coming_line.stages[3*f_stage +: 3] > 4)
      f_sums_hold = 1'b0;
end

wire [9:0] f_entries = f_sums[7:0] + (from_list || from_outline || from_plane || is_tri) + has_entry
    + entry_valid + queue.f_count;

sums_follow_the_line: assert property (f_sums_hold);
publishes_at_once: assert property (queue.f_unpublished == 0);
