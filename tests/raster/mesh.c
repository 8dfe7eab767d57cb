// Draws a wavy, textured flag through the window, with nothing but the header and integers.
#include <stdint.h>

uint32_t bus_read(uint32_t offset);
void bus_write(uint32_t offset, uint32_t value);
#define VERITE_READ(window, offset) ((void)(window), bus_read(offset))
#define VERITE_WRITE(window, offset, value) ((void)(window), bus_write(offset, value))
#include "verite.h"

enum { SIDE = 11 };

// Returns the faults, and tells the list and the count of pixels.
uint32_t draw_mesh(uint32_t *words, uint32_t *length, uint32_t *pixels) {
    const uint32_t format = VERITE_LIST_Z | VERITE_LIST_W | VERITE_LIST_INTEGER_W | VERITE_LIST_U |
                            VERITE_LIST_V | VERITE_LIST_DIFFUSE;
    struct verite_list list;
    verite_list_begin(&list, words, *length);
    verite_list_scissor(&list, 0, 0, 64, 64);
    verite_list_buffer(&list, format, SIDE * SIDE);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        int32_t column = i % SIDE, row = i / SIDE, w = 40 + 3 * row;
        int32_t height = (column % 4 == 1) * 9 + (row % 5 == 2) * 14;
        struct verite_vertex vertex = {0};
        vertex.x = 16 * 32 + (column - 5) * 5200 / w;
        vertex.y = (3300 - 60 * height) * 12 / w - 300;
        vertex.z = (uint32_t)(row * 6000) << 11;
        vertex.w = (uint32_t)w;
        vertex.u = column << 19;
        vertex.v = row << 19;
        vertex.argb = 0x102030u * (uint32_t)(1 + height / 6);
        verite_list_vertex(&list, &vertex);
    }
    for (uint32_t row = 0; row + 1 < SIDE; row++) {
        uint32_t strip = VERITE_LIST_STRIP | VERITE_LIST_INDEXED | VERITE_LIST_CULL_COUNTERCLOCKWISE;
        verite_list_draw(&list, VERITE_LIST_TRIANGLE | strip | format, 2 * (SIDE - 1));
        for (uint32_t i = 0; i < 2 * SIDE; i++) verite_list_index(&list, (row + i % 2) * SIDE + i / 2);
    }
    *length = verite_list_end(&list);

    verite_send(0, words, *length);
    uint32_t faults = verite_finish(0);
    *pixels = VERITE_READ(0, VERITE_WIN_PIXELS);
    return faults;
}
