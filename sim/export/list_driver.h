// Sends words of a display list. A write waits while there is no room for it.
static inline void verite_send(volatile void *window, const uint32_t *words, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) VERITE_WRITE(window, VERITE_WIN_LIST, words[i]);
}

// Waits until all that was sent is drawn, and returns the bits of STATUS that are faults.
static inline uint32_t verite_finish(volatile void *window) {
    uint32_t status;
    do status = VERITE_READ(window, VERITE_WIN_STATUS);
    while (!(status & VERITE_STATUS_IDLE));
    return status & VERITE_STATUS_FAULTS;
}
