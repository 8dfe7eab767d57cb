// A queue loses, repeats and reorders nothing, as long as its sender keeps count.
// `DATA, `FETCHED and `HEAD are all the fields of those bundles.

wire f_leaves = valid && pop;
reg [6:0] f_count;
reg [6:0] f_unpublished;
// `publish` one and two cycles ago.
reg [1:0] f_recent;

always @(posedge clk) begin
  f_count <= rst ? 7'd0 : f_count + push - f_leaves;
  f_unpublished <= rst ? 7'd0 : f_unpublished + push - publish;
  f_recent <= rst ? 2'd0 : {f_recent[0], publish};
end

wire f_fits = !push || f_count < 64;
wire f_stored = !publish || push || f_unpublished != 0;
`ifdef WHOLE_CORE
never_overflows: assert property (f_fits);
publishes_only_what_is_stored: assert property (f_stored);
`else
sender_keeps_count: assume property (f_fits && f_stored);
`endif

wire [6:0] f_published = f_count - f_unpublished;
wire [5:0] f_waiting = published_address - read_address;
wire [5:0] f_hidden = write_address - published_address;

offers_an_entry_after_three_cycles: assert property (
    valid == (f_published > f_recent[0] + f_recent[1]));

count_is_in_range: assert property (f_count <= 64 && f_unpublished <= f_count);
count_matches_addresses: assert property (
    f_hidden == f_unpublished[5:0] && f_published == f_waiting + fetched_valid + valid);
fetches_at_once: assert property (
    fetched_valid && valid ? f_waiting >= f_recent[0]
        : f_waiting == f_recent[0] && fetched_valid == f_recent[1]);

`ifdef TOP
// Follow one entry. The solver picks which, so what holds for it holds for all.
(* anyseq *) wire f_pick;
reg f_following;
reg [6:0] f_ahead;
reg [5:0] f_address;
reg [$bits(`DATA)-1:0] f_data;

always @(posedge clk) begin
  if (!f_following) begin
    f_following <= push && f_pick;
    f_ahead <= f_count - f_leaves;
    f_address <= write_address;
    f_data <= `DATA;
  end else if (f_leaves) begin
    f_following <= f_ahead != 0;
    f_ahead <= f_ahead - 1'b1;
  end
  if (rst) f_following <= 1'b0;
end

wire f_at_head = f_following && valid && f_ahead == 0;
wire f_fetched = f_following && fetched_valid && f_ahead == valid;
wire f_in_ram = f_following && !f_at_head && !f_fetched;
wire [5:0] f_expected_address = write_address - f_count + f_ahead;

leaves_intact_and_in_turn: assert property (!f_at_head || `HEAD == f_data);
// Block RAM may give anything for the address that it is writing.
never_fetches_what_it_writes: assert property (
    !(push && f_waiting != 0 && write_address == read_address));

entry_is_counted: assert property (
    !f_following || (f_ahead < f_count && f_address == f_expected_address));
entry_is_intact: assert property (
    (!f_fetched || `FETCHED == f_data) && (!f_in_ram || entries[f_address] == f_data));

fills_up: cover property (f_count == 64 && valid);
streams: cover property (f_at_head && pop && push && fetched_valid && f_address == 3);
`endif
