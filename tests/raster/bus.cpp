// Runs mesh.c on the Wishbone wrapper. Prints each fragment's lane, and saves the list.
#include <cstdint>
#include <cstdio>

#include "Vverite_wishbone.h"

static Vverite_wishbone *top;

// Gives whether the access was acknowledged in this cycle.
static bool cycle() {
    top->clk = 0;
    top->eval();
    bool is_acknowledged = top->wb_ack_o;
    if (top->m_axis_frag_tvalid && !top->rst) {
        for (int word = 5; word >= 0; word--) printf("%08x", top->m_axis_frag_tdata[word]);
        printf("\n");
    }
    top->clk = 1;
    top->eval();
    return is_acknowledged;
}

static uint32_t transfer(uint32_t offset, bool is_write, uint32_t value) {
    top->wb_cyc_i = top->wb_stb_i = 1;
    top->wb_we_i = is_write;
    top->wb_adr_i = offset / 4;
    top->wb_dat_i = value;
    while (!cycle()) {}
    top->wb_cyc_i = top->wb_stb_i = 0;
    return top->wb_dat_o;
}

extern "C" uint32_t bus_read(uint32_t offset) { return transfer(offset, false, 0); }
extern "C" void bus_write(uint32_t offset, uint32_t value) { transfer(offset, true, value); }
extern "C" uint32_t draw_mesh(uint32_t *words, uint32_t *length, uint32_t *pixels);

int main() {
    top = new Vverite_wishbone;
    top->wb_sel_i = 0xF;
    top->m_axis_frag_tready = top->rst = 1;
    cycle();
    top->rst = 0;
    static uint32_t words[2000];
    uint32_t length = 2000, pixels, faults = draw_mesh(words, &length, &pixels);
    printf("%u pixels, faults %u\n", pixels, faults);
    FILE *file = fopen("mesh.list", "wb");
    fwrite(words, sizeof *words, length, file);
    return fclose(file);
}
