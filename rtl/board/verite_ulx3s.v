// The top module for the ULX3S 85F: verite_board, with the ECP5's PLLs and output registers.
module verite_ulx3s (
    input  wire       clk_25mhz,
    input  wire       power_button,
    input  wire       serial_in,
    output wire       serial_out,
    output wire       wifi_gpio0,
    output wire [7:0] leds,
    // Blue, green, red and the clock. The pin's driver makes the other half of each pair.
    output wire [3:0] dvi
);
    wire clk, bit_clk, pixel_clk, engine_locked, video_locked;
    wire locked = engine_locked && video_locked;
    wire [7:0] tmds;

    // 25 MHz * 4 is the engine's 100 MHz, from an oscillator at 600 MHz.
    (* ICP_CURRENT = "12", LPF_RESISTOR = "8", MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
    EHXPLLL #(
        .CLKI_DIV(1), .CLKFB_DIV(4), .FEEDBK_PATH("CLKOP"),
        .CLKOP_ENABLE("ENABLED"), .CLKOP_DIV(6), .CLKOP_CPHASE(2)
    ) engine_pll (
        .CLKI(clk_25mhz), .CLKFB(clk), .RST(1'b0), .STDBY(1'b0), .PLLWAKESYNC(1'b0), .ENCLKOP(1'b0),
        .PHASESEL0(1'b0), .PHASESEL1(1'b0), .PHASEDIR(1'b1), .PHASESTEP(1'b1), .PHASELOADREG(1'b1),
        .CLKOP(clk), .LOCK(engine_locked)
    );

    // 25 MHz * 5 is the serializer's 125 MHz, from an oscillator at 625 MHz that also gives the
    // pixels' 25 MHz. The standard's 25.175 would need the phase detector below its least, 10 MHz.
    (* ICP_CURRENT = "12", LPF_RESISTOR = "8", MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
    EHXPLLL #(
        .CLKI_DIV(1), .CLKFB_DIV(5), .FEEDBK_PATH("CLKOP"),
        .CLKOP_ENABLE("ENABLED"), .CLKOP_DIV(5), .CLKOP_CPHASE(2),
        .CLKOS_ENABLE("ENABLED"), .CLKOS_DIV(25), .CLKOS_CPHASE(2)
    ) video_pll (
        .CLKI(clk_25mhz), .CLKFB(bit_clk), .RST(1'b0), .STDBY(1'b0), .PLLWAKESYNC(1'b0), .ENCLKOP(1'b0),
        .PHASESEL0(1'b0), .PHASESEL1(1'b0), .PHASEDIR(1'b1), .PHASESTEP(1'b1), .PHASELOADREG(1'b1),
        .CLKOP(bit_clk), .CLKOS(pixel_clk), .LOCK(video_locked)
    );

    verite_board board (
        .clk(clk),
        .bit_clk(bit_clk),
        .pixel_clk(pixel_clk),
        .locked(locked),
        .button(power_button),
        .serial(serial_in),
        .leds(leds),
        .tmds_0(tmds[1:0]),
        .tmds_1(tmds[3:2]),
        .tmds_2(tmds[5:4]),
        .tmds_3(tmds[7:6])
    );

    genvar lane;
    generate
        for (lane = 0; lane < 4; lane = lane + 1) begin : lanes
            ODDRX1F ddr (
                .SCLK(bit_clk), .RST(1'b0), .D0(tmds[2*lane]), .D1(tmds[2*lane+1]), .Q(dvi[lane])
            );
        end
    endgenerate

    // An idle line.
    assign serial_out = 1'b1;
    // Left to float, it may make the board's ESP32 load a bitstream of its own.
    assign wifi_gpio0 = 1'b1;
endmodule
