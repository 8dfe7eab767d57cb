// A queue loses, repeats and reorders nothing, as long as its sender keeps count.

localparam F_BITS = $bits(write_address);
// The counts have 8 bits.
localparam F_DEPTH = F_BITS < 8 ? 1 << F_BITS : 255;

wire f_leaves = head_valid && head_ready;
reg [7:0] f_count;
reg [7:0] f_unpublished;
// `publish` one and two cycles ago.
reg [1:0] f_recent;

always @(posedge clk) begin
  f_count <= rst ? 8'd0 : f_count + tail_valid - f_leaves;
  f_unpublished <= rst ? 8'd0 : f_unpublished + tail_valid - publish;
  f_recent <= rst ? 2'd0 : {f_recent[0], publish};
end

wire f_fits = !tail_valid || f_count < F_DEPTH;
wire f_stored = !publish || tail_valid || f_unpublished != 0;
`ifdef WHOLE_CORE
never_overflows: assert property (f_fits);
publishes_only_what_is_stored: assert property (f_stored);
`else
sender_keeps_count: assume property (f_fits && f_stored);
`endif

wire [7:0] f_published = f_count - f_unpublished;
wire [F_BITS-1:0] f_waiting = published_address - read_address;
wire [F_BITS-1:0] f_hidden = write_address - published_address;

offers_an_entry_after_three_cycles: assert property (
    head_valid == (f_published > f_recent[0] + f_recent[1]));

count_is_in_range: assert property (f_count <= F_DEPTH && f_unpublished <= f_count);
count_matches_addresses: assert property (
    f_hidden == f_unpublished[F_BITS-1:0]
        && f_published == 9'd0 + f_waiting + fetched + head_valid);
fetches_at_once: assert property (
    fetched && head_valid ? f_waiting >= f_recent[0]
        : f_waiting == f_recent[0] && fetched == f_recent[1]);

`ifdef TOP
// Follow one entry. The solver picks which, so what holds for it holds for all.
(* anyseq *) wire f_pick;
(* hierconn *) wire [F_BITS-1:0] \ram.f_address ;
(* hierconn *) wire [WIDTH-1:0] \ram.f_entry , \ram.fetched ;
reg f_following;
reg [7:0] f_ahead;
reg [F_BITS-1:0] f_address;
reg [WIDTH-1:0] f_data;

assign \ram.f_address = f_address;

always @(posedge clk) begin
  if (!f_following) begin
    f_following <= tail_valid && f_pick;
    f_ahead <= f_count - f_leaves;
    f_address <= write_address;
    f_data <= tail;
  end else if (f_leaves) begin
    f_following <= f_ahead != 0;
    f_ahead <= f_ahead - 1'b1;
  end
  if (rst) f_following <= 1'b0;
end

wire f_at_head = f_following && head_valid && f_ahead == 0;
wire f_fetched = f_following && fetched && f_ahead == head_valid;
wire f_in_ram = f_following && !f_at_head && !f_fetched;
wire [F_BITS-1:0] f_expected_address = write_address - f_count + f_ahead;

leaves_intact_and_in_turn: assert property (!f_at_head || head == f_data);
// Block RAM may give anything for the address that it is writing.
never_fetches_what_it_writes: assert property (
    !(tail_valid && f_waiting != 0 && write_address == read_address));

entry_is_counted: assert property (
    !f_following || (f_ahead < f_count && f_address == f_expected_address));
entry_is_intact: assert property (
    (!f_fetched || ram.fetched == f_data) && (!f_in_ram || ram.f_entry == f_data));

fills_up: cover property (f_count == F_DEPTH && head_valid);
streams: cover property (f_at_head && head_ready && tail_valid && fetched && f_address == 3);
`endif
