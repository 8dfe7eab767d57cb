static inline uint32_t verite_get(volatile void *window, unsigned reg) {
    return VERITE_READ(window, VERITE_WIN_REGISTERS + 4 * reg);
}

static inline void verite_set(volatile void *window, unsigned reg, uint32_t value) {
    VERITE_WRITE(window, VERITE_WIN_REGISTERS + 4 * reg, value);
}

// Launches a primitive with the registers as they are.
static inline void verite_launch(volatile void *window) {
    VERITE_WRITE(window, VERITE_WIN_COMMAND, VERITE_INSTRUCTION(VERITE_OP_TRI, 0, 0, 0));
}

// Everything that a client's next commands can depend on.
struct verite_context {
    uint32_t drawctl, even, odd;
    uint32_t copies[VERITE_SHADOWED_COUNT];
    uint32_t registers[256 - VERITE_REG_XTOP];
};

// It only reads, and may be called between any two accesses, also while the engine draws.
static inline void verite_save(volatile void *window, struct verite_context *context) {
    context->drawctl = verite_get(window, VERITE_REG_DRAWCTL);
    context->even = VERITE_READ(window, VERITE_WIN_EVEN);
    context->odd = VERITE_READ(window, VERITE_WIN_ODD);
    for (unsigned i = 0; i < VERITE_SHADOWED_COUNT; i++)
        context->copies[i] = VERITE_READ(window, VERITE_WIN_COPIES + 4 * i);
    for (unsigned reg = VERITE_REG_XTOP; reg < 256; reg++)
        context->registers[reg - VERITE_REG_XTOP] = verite_get(window, reg);
}

static inline void verite_restore(volatile void *window, const struct verite_context *context) {
    // Without mono, each write reaches its own copy and no other.
    verite_set(window, VERITE_REG_DRAWCTL, VERITE_DRAWCTL_SHADOW);
    for (unsigned i = 0; i < VERITE_SHADOWED_COUNT; i++)
        verite_set(window, VERITE_REG_XTOP + i, context->copies[i]);
    // Without shadowing, writes reach no copy.
    verite_set(window, VERITE_REG_DRAWCTL, 0);
    for (unsigned reg = VERITE_REG_XTOP; reg < 256; reg++)
        verite_set(window, reg, context->registers[reg - VERITE_REG_XTOP]);
    verite_set(window, VERITE_REG_DRAWCTL, context->drawctl);
    VERITE_WRITE(window, VERITE_WIN_EVEN, context->even);
    VERITE_WRITE(window, VERITE_WIN_ODD, context->odd);
}
