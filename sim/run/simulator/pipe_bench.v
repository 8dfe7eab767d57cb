// Answers each line of standard input with one of standard output. `0 STIMULUS` makes a cycle and
// gives the status, and the beat if it is valid; `1 0` gives the probes.
`include "settings.vh"

module verite_pipe_bench;
  localparam STDIN = 32'h8000_0000;

  reg clk = 1'b0;
  reg started = 1'b0;
  reg wants_probes;
  reg [98:0] offered;
  reg [98:0] stimulus;
  wire [11:0] status;
  wire [`BEAT_BITS-1:0] beat;

  verite_harness harness (.clk(clk), .stimulus(stimulus), .status(status), .beat(beat));

  initial begin
    while ($fscanf(STDIN, "%h %h", wants_probes, offered) == 2) begin
      if (wants_probes) begin
`ifdef PROBES
        harness.print_probes;
`endif
      end else begin
        clk = started;
        started = 1'b1;
        #1 clk = 1'b0;
        stimulus = offered;
        #1 $write("%b", status);
        if (status[1] === 1'b1) $write(" %b", beat);
      end
      $display;
      $fflush;
    end
    $finish;
  end
endmodule
