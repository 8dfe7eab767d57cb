// The header's save and restore, on a window that the test simulates.
#include <stdint.h>

struct bus {
    void *master;
    uint32_t (*read)(void *master, uint32_t offset);
    void (*write)(void *master, uint32_t offset, uint32_t value);
};

#define BUS(window) ((volatile struct bus *)(window))
#define VERITE_READ(window, offset) BUS(window)->read(BUS(window)->master, offset)
#define VERITE_WRITE(window, offset, value) BUS(window)->write(BUS(window)->master, offset, value)
#include "verite.h"

static struct verite_context context;

void save(struct bus *bus) { verite_save(bus, &context); }

void restore(struct bus *bus) { verite_restore(bus, &context); }
