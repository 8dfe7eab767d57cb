// verite_tb: sends a program to the export's top module, pausing both sides at random, and checks
// every fragment. It prints PASS, or stops with FAIL and the cause.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
//   iverilog -o verite_tb -f verite.f verite_tb.v && vvp verite_tb
//   or: verilator --binary --top-module verite_tb -f verite.f verite_tb.v && obj_dir/Vverite_tb

`include "verite.vh"

module verite_tb;
  `include "verite_tb_vectors.vh"

  localparam LANES = `VERITE_LANES;
  localparam LANE = `VERITE_FRAG_BITS;
  // The output is held for so long at first, which fills every queue.
  localparam HELD_CYCLES = 600;
  localparam MAX_CYCLES = 20000;

  reg clk = 1'b0;
  reg rst = 1'b1;
  reg [15:0] noise = 16'hACE1;
  integer cycle = 0;
  always #5 clk = !clk;
  always @(posedge clk) begin
    rst <= 1'b0;
    noise <= {noise[14:0], ^(noise & 16'hB400)};
    cycle <= cycle + 1;
  end
  wire may_offer = !rst && noise[1:0] != 2'd0;

  integer sent = 0;
  wire [INPUT_BITS-1:0] command = inputs[sent % INPUTS];
  wire [LANES*LANE-1:0] beat;
  wire beat_valid;
  wire beat_ready = cycle > HELD_CYCLES && noise[9:8] != 2'd0;
  wire synced;
  wire idle;
  wire [FAULT_BITS-1:0] fault;

`ifndef VERITE_WIN_SIZE
  reg command_valid = 1'b0;
  wire command_ready;
  always @(posedge clk)
    if (!command_valid) command_valid <= may_offer && sent < INPUTS;
    else if (command_ready) begin
      command_valid <= may_offer && sent + 1 < INPUTS;
      sent <= sent + 1;
    end

`ifdef VERITE_DESIGN_RASTER
  verite_raster raster (
    .s_axis_list_tdata(command), .s_axis_list_tvalid(command_valid),
    .s_axis_list_tready(command_ready),
`else
  verite_core core (
    .s_axis_cmd_tdata(command), .s_axis_cmd_tvalid(command_valid),
    .s_axis_cmd_tready(command_ready),
`endif
    .clk(clk), .rst(rst),
    .m_axis_frag_tdata(beat), .m_axis_frag_tvalid(beat_valid), .m_axis_frag_tready(beat_ready),
    .busy(), .idle(idle), .synced(synced), .fault(fault),
    .activity_executed(), .activity_launched(), .activity_row(), .activity_beat()
  );
`else
  // Each input is written from FIRST to LAST. Then STATUS is read until it shows idle.
  reg [31:0] status = 32'd0;
  wire [11:0] address;
`ifdef VERITE_DESIGN_RASTER
  localparam [11:0] FIRST = `VERITE_WIN_LIST, LAST = `VERITE_WIN_LIST;
  wire [31:0] write_data = command;
  assign fault = {status[12:8], status[2:0]};
`else
  localparam [11:0] FIRST = `VERITE_WIN_EVEN, LAST = `VERITE_WIN_COMMAND;
  wire [31:0] write_data =
      address == `VERITE_WIN_EVEN ? command[`VERITE_CMD_EVEN_LSB +: 32] :
      address == `VERITE_WIN_ODD ? command[`VERITE_CMD_ODD_LSB +: 32] :
      command[31:0];
  assign fault = status[2:0];
`endif
  reg accessing = 1'b0;
  reg [11:0] command_address = FIRST;
  wire writing = sent < INPUTS;
  assign address = writing ? command_address : `VERITE_WIN_STATUS;
  wire [31:0] read_data;
  wire answered;
  wire refused;
  assign idle = (status & `VERITE_STATUS_IDLE) != 32'd0;
  always @(posedge clk)
    if (!accessing) accessing <= may_offer;
    else if (answered) begin
      if (refused) $fatal(1, "FAIL: the access to %h was refused", address);
      accessing <= may_offer;
      if (!writing && (read_data & `VERITE_STATUS_REFUSED) != 32'd0)
        $fatal(1, "FAIL: an access was refused");
      if (!writing) status <= read_data;
      else if (address != LAST) command_address <= address + 12'd4;
      else begin
        command_address <= FIRST;
        sent <= sent + 1;
      end
    end
`endif

`ifdef VERITE_BUS_AXI_LITE
  // The write address, write data and read address channels, in that order from bit 0.
  reg [2:0] passed = 3'b000;
  wire [2:0] valid = accessing ? {!writing, writing, writing} & ~passed : 3'b000;
  wire [2:0] ready;
  wire [1:0] bresp, rresp;
  wire bvalid, rvalid;
  assign answered = bvalid || rvalid;
  assign refused = (bvalid ? bresp : rresp) != 2'b00;
  always @(posedge clk) passed <= rst || answered ? 3'b000 : passed | (valid & ready);

  verite_axi_lite wrapper (
    .clk(clk), .rst(rst),
    .s_axil_awaddr(address), .s_axil_awvalid(valid[0]), .s_axil_awready(ready[0]),
    .s_axil_wdata(write_data), .s_axil_wstrb(4'hF),
    .s_axil_wvalid(valid[1]), .s_axil_wready(ready[1]),
    .s_axil_bresp(bresp), .s_axil_bvalid(bvalid), .s_axil_bready(1'b1),
    .s_axil_araddr(address), .s_axil_arvalid(valid[2]), .s_axil_arready(ready[2]),
    .s_axil_rdata(read_data), .s_axil_rresp(rresp), .s_axil_rvalid(rvalid), .s_axil_rready(1'b1),
    .m_axis_frag_tdata(beat), .m_axis_frag_tvalid(beat_valid), .m_axis_frag_tready(beat_ready),
    .synced(synced), .irq()
  );
`endif

`ifdef VERITE_BUS_WISHBONE
  wire ack;
  assign answered = ack || refused;

  verite_wishbone wrapper (
    .clk(clk), .rst(rst),
    .wb_cyc_i(accessing), .wb_stb_i(accessing), .wb_we_i(writing), .wb_adr_i(address[11:2]),
    .wb_dat_i(write_data), .wb_sel_i(4'hF), .wb_dat_o(read_data), .wb_ack_o(ack), .wb_err_o(refused),
    .m_axis_frag_tdata(beat), .m_axis_frag_tvalid(beat_valid), .m_axis_frag_tready(beat_ready),
    .synced(synced), .irq()
  );
`endif

  integer received = 0;
  integer syncs = 0;
  integer lane;
  reg stalled = 1'b0;
  reg [LANES*LANE-1:0] stalled_beat;
  reg [LANE-1:0] fragment;
  always @(posedge clk)
    if (!rst) begin
      if (^{beat_valid, synced, idle, fault} === 1'bx) $fatal(1, "FAIL: an output is unknown");
      if (stalled && (!beat_valid || beat !== stalled_beat))
        $fatal(1, "FAIL: a stalled beat changed in cycle %0d", cycle);
      stalled <= beat_valid && !beat_ready;
      stalled_beat <= beat;

      for (lane = 0; lane < LANES; lane = lane + 1) begin
        fragment = beat[lane*LANE +: LANE];
        if (beat_valid && beat_ready && fragment[`VERITE_FRAG_VALID_LSB] !== 1'b0) begin
          if (received == FRAGMENTS) $fatal(1, "FAIL: more than %0d fragments", FRAGMENTS);
          if (fragment !== fragments[received])
            $fatal(1, "FAIL: fragment %0d is %h, not %h", received, fragment, fragments[received]);
          received = received + 1;
        end
      end
      if (synced) syncs = syncs + 1;

      if (sent == INPUTS && idle) begin
        if (received != FRAGMENTS) $fatal(1, "FAIL: %0d fragments, not %0d", received, FRAGMENTS);
        if (syncs != SYNCS) $fatal(1, "FAIL: %0d syncs, not %0d", syncs, SYNCS);
        if (fault != FAULTS) $fatal(1, "FAIL: the faults are %b, not %b", fault, FAULTS);
        $display("PASS: %0d inputs and %0d fragments in %0d cycles", sent, received, cycle);
        $finish;
      end
      if (cycle == MAX_CYCLES) $fatal(1, "FAIL: not finished after %0d cycles", cycle);
    end
endmodule
