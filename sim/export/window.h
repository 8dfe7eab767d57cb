// Where the window is not plain memory, define both of these before including this file.
#ifndef VERITE_READ
#define VERITE_READ(window, offset) (((volatile uint32_t *)(window))[(offset) / 4])
#define VERITE_WRITE(window, offset, value) (((volatile uint32_t *)(window))[(offset) / 4] = (value))
#endif
