# The core's clock, for Vivado with synth_design -mode out_of_context: 120 MHz.
create_clock -name clk -period 8.333 [get_ports clk]
