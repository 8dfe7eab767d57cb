# The core's clock, for Quartus with the other ports as virtual pins: 120 MHz.
create_clock -name clk -period 8.333 [get_ports clk]
derive_clock_uncertainty
