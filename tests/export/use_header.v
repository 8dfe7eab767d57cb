// Uses verite.vh, and prints what use_header.c does.
`include "verite.vh"
`include "verite.vh"
`define FIELD(lsb, bits) lane[lsb +: bits]

module use_header;
  reg [`VERITE_FRAG_BITS-1:0] lane = 192'h8F0E000D_0C0B0A09_08070605_00000004_80000003_0002FFFF;
  initial begin
    $display("%h", {`VERITE_OP_TRI, `VERITE_REG_U, 8'd194, `VERITE_REG_DRAWCTL});
    $display("%0h", `VERITE_DRAWCTL_SHADOW | `VERITE_DRAWCTL_DIFFUSE | `VERITE_DRAWCTL_EXACT);
    $display("%0h", `VERITE_DX_AAEDGE | `VERITE_DX_LEFTWARD | `VERITE_DX_SWAPXY);
    $display("%0d %0d %0d", `VERITE_REG_DZDY, `VERITE_FRACTION_Z, `VERITE_FAULT_HAZARD);
    $display("%0d %0h %0d %0d %0d %0d",
        $signed(`FIELD(`VERITE_FRAG_X_LSB, `VERITE_FRAG_X_BITS)),
        `FIELD(`VERITE_FRAG_U_LSB, `VERITE_FRAG_U_BITS),
        `FIELD(`VERITE_FRAG_G2_LSB, `VERITE_FRAG_G2_BITS),
        `FIELD(`VERITE_FRAG_Z_LSB, `VERITE_FRAG_Z_BITS),
        `FIELD(`VERITE_FRAG_LAUNCH_LSB, `VERITE_FRAG_LAUNCH_BITS),
        lane[`VERITE_FRAG_VALID_LSB]);
  end
endmodule
