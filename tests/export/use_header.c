// Uses verite.h as a driver would, on plain memory, and prints what comes of it.
#include "verite.h"
#include "verite.h"

#include <stdio.h>

int main(void) {
    static const uint32_t lane[6] = {0x0002FFFF, 0x80000003, 4, 0x08070605, 0x0C0B0A09, 0x8F0E000D};
    printf("%08X\n", VERITE_INSTRUCTION(VERITE_OP_TRI, VERITE_REG_U, 194, VERITE_REG_DRAWCTL));
    printf("%X\n", VERITE_DRAWCTL_SHADOW | VERITE_DRAWCTL_DIFFUSE | VERITE_DRAWCTL_EXACT);
    printf("%X\n", VERITE_DX_AAEDGE | VERITE_DX_LEFTWARD | VERITE_DX_SWAPXY);
    printf("%u %d %u\n", VERITE_REG_DZDY, VERITE_FRACTION_Z, VERITE_FAULT_HAZARD);
    printf("%d %X %u %u %u %u\n", (int16_t)VERITE_FRAG(lane, X), VERITE_FRAG(lane, U),
           VERITE_FRAG(lane, G2), VERITE_FRAG(lane, Z), VERITE_FRAG(lane, LAUNCH),
           VERITE_FRAG(lane, VALID));
#ifdef VERITE_WIN_SIZE
    static uint32_t window[VERITE_WIN_SIZE / 4];
    verite_set(window, VERITE_REG_YTOP, 7);
    verite_launch(window);
    printf("%u %u %08X\n", window[0x604 / 4], verite_get(window, 129), window[0x1C / 4]);
#endif
    return 0;
}
