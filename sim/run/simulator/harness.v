// The core with its ports gathered into three words, and with probes if settings.vh asks for them.
`include "settings.vh"

module verite_harness (
`ifdef VERILATOR
`ifdef PROBES
  output wire [63:0] probes [0:`PROBES-1],
`endif
`endif
  input  wire clk,
  input  wire [98:0] stimulus,
  output wire [11:0] status,
  output wire [`BEAT_BITS-1:0] beat
);
  verite_core core (
    .clk(clk),
    .s_axis_cmd_tdata(stimulus[95:0]),
    .s_axis_cmd_tvalid(stimulus[96]),
    .m_axis_frag_tready(stimulus[97]),
    .rst(stimulus[98]),
    .m_axis_frag_tdata(beat),
    .s_axis_cmd_tready(status[0]),
    .m_axis_frag_tvalid(status[1]),
    .busy(status[2]),
    .idle(status[3]),
    .synced(status[4]),
    .activity_executed(status[5]),
    .activity_launched(status[6]),
    .activity_row(status[7]),
    .activity_beat(status[8]),
    .fault(status[11:9])
  );

`ifdef PROBES
`ifdef VERILATOR
  // The braces drop a signal's sign, so that it widens with zeros.
  `define PROBE(index, signal) assign probes[index] = {signal};
  `include "probes.vh"
`else
  `define PROBE(index, signal) $write("%b ", signal);
  task print_probes;
    begin
      `include "probes.vh"
    end
  endtask
`endif
`endif
endmodule
