// Sends words of a display list. A write waits while there is no room for it.
static inline void verite_send(volatile void *window, const uint32_t *words, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) VERITE_WRITE(window, VERITE_WIN_LIST, words[i]);
}

// Waits until all that was sent is drawn, and returns the faults, as VERITE_FAULT_* has them.
static inline uint32_t verite_finish(volatile void *window) {
    uint32_t status;
    do status = VERITE_READ(window, VERITE_WIN_STATUS);
    while (!(status & VERITE_STATUS_IDLE));
    status &= VERITE_STATUS_FAULTS;
    return status % VERITE_FAULT_PACKET + status / VERITE_STATUS_FAULT_PACKET * VERITE_FAULT_PACKET;
}
