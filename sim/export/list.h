// Display lists. docs/display-list.md has the format.

// A vertex's first word, from x and y in 1/16 pixel. It checks no range, unlike verite_list_vertex.
#define VERITE_XY(x, y) (((uint32_t)(x) & 0xFFFFu) | (uint32_t)(y) << 16)

// Only what the packet names is read.
struct verite_vertex {
    int32_t x, y;        // In 1/16 pixel
    uint32_t z;          // 21.11
    uint32_t w;          // From verite_float(), or with VERITE_LIST_INTEGER_W an integer above 0
    int32_t u, v;        // 16.16 texels
    uint32_t argb, frgb; // Diffuse with alpha, and specular with fog: a byte each, blue lowest
    uint32_t fine[4];    // With VERITE_LIST_FINE instead: r and a, g and b, r2 and f, g2 and b2
};

static inline uint32_t verite_float(float value) {
    uint32_t bits;
    for (unsigned i = 0; i < sizeof bits; i++)
        ((unsigned char *)&bits)[i] = ((const unsigned char *)&value)[i];
    return bits;
}

// A list that is being written. The helpers own its fields.
struct verite_list {
    uint32_t *words, capacity, length;
    uint32_t open_count;  // Where the count is, if the last packet is one of commands
    uint32_t format;      // The last header of vertices
    uint32_t drawctl;     // What DrawCtl will hold
    uint32_t iterated;    // A bit for each parameter whose value a draw has replaced
    uint32_t resting[12]; // Those values
};

// A word that does not fit is only counted.
static inline void verite_list_word(struct verite_list *list, uint32_t word) {
    if (list->length < list->capacity) list->words[list->length] = word;
    list->length++;
}

static inline void verite_list_packet(struct verite_list *list, uint32_t header, uint32_t next) {
    list->open_count = 0;
    verite_list_word(list, header);
    verite_list_word(list, next);
}

// Follows a load to the parameters that it reaches.
static inline void verite_list_note(struct verite_list *list, uint32_t reg, uint32_t value) {
    static const uint32_t colours[12] = {MONO_GROUPS};
    uint32_t loaded = reg - VERITE_REG_Z, reached;
    if (reg == VERITE_REG_DRAWCTL) list->drawctl = value;
    if (loaded >= 12 || (list->drawctl & 0xFu) != VERITE_DRAWCTL_SHADOW) return;
    reached = 1u << loaded | (list->drawctl & VERITE_DRAWCTL_MONO ? colours[loaded] : 0);
    list->iterated &= ~reached;
    for (unsigned parameter = 0; parameter < 12; parameter++)
        if (reached >> parameter & 1) list->resting[parameter] = value;
}

// Adds any of the core's commands. Only a set uses even, and only a setv both.
static inline void verite_list_command(struct verite_list *list, uint32_t instruction,
                                       uint32_t even, uint32_t odd) {
    uint32_t opcode = instruction >> VERITE_CMD_OPCODE_LSB;
    uint32_t reg = instruction >> VERITE_CMD_D_LSB & (opcode == VERITE_OP_SETV ? 0xFEu : 0xFFu);
    uint32_t loads = opcode == VERITE_OP_SETV ? 2 : opcode == VERITE_OP_SET;
    if (!list->open_count || (list->open_count < list->capacity &&
                              list->words[list->open_count] == VERITE_LIST_MOST_COUNT)) {
        verite_list_packet(list, VERITE_LIST_COMMANDS, 0);
        list->open_count = list->length - 1;
    }
    if (list->open_count < list->capacity) list->words[list->open_count]++;
    verite_list_word(list, instruction);
    for (uint32_t half = 0; half < loads; half++) {
        verite_list_word(list, half ? odd : even);
        verite_list_note(list, reg + half, half ? odd : even);
    }
}

static inline void verite_list_set(struct verite_list *list, uint32_t reg, uint32_t value) {
    verite_list_command(list, VERITE_INSTRUCTION(VERITE_OP_SET, reg, 0, 0), value, 0);
}

// Starts a list in room for so many words, and turns shadowing on.
static inline void verite_list_begin(struct verite_list *list, uint32_t *words, uint32_t capacity) {
    static const uint32_t reset_values[12] = {RESET_VALUES};
    list->words = words;
    list->capacity = capacity;
    list->length = list->open_count = list->format = list->iterated = 0;
    for (unsigned parameter = 0; parameter < 12; parameter++)
        list->resting[parameter] = reset_values[parameter];
    verite_list_word(list, VERITE_LIST_VERSION);
    verite_list_set(list, VERITE_REG_DRAWCTL, VERITE_DRAWCTL_SHADOW);
}

// A parameter that a draw does not name gets back what this list last set it to, or its reset value.
static inline void verite_list_reload(struct verite_list *list, uint32_t options) {
    static const uint32_t attributes[12] = {ATTRIBUTES};
    uint32_t named = 0, stale;
    for (unsigned parameter = 0; parameter < 12; parameter++)
        if (options & attributes[parameter]) named |= 1u << parameter;
    stale = list->iterated & ~named;
    if (stale) verite_list_set(list, VERITE_REG_DRAWCTL, VERITE_DRAWCTL_SHADOW);
    for (unsigned parameter = 0; parameter < 12; parameter++)
        if (stale >> parameter & 1)
            verite_list_set(list, VERITE_REG_Z + parameter, list->resting[parameter]);
    list->iterated = named;
}

// Starts so many primitives, whose vertices or indices must follow. The options are a type, such
// as VERITE_LIST_TRIANGLE, with any flags.
static inline void verite_list_draw(struct verite_list *list, uint32_t options, uint32_t count) {
    verite_list_reload(list, options);
    verite_list_packet(list, VERITE_LIST_DRAW | options, count);
    list->format = options;
    list->drawctl = VERITE_DRAWCTL_SHADOW;
}

// Starts so many vertices, which replace those in the buffer. Of the options, only the format counts.
static inline void verite_list_buffer(struct verite_list *list, uint32_t options, uint32_t count) {
    list->format = options & VERITE_LIST_FORMAT;
    verite_list_packet(list, VERITE_LIST_BUFFER | list->format, count);
}

// A coordinate out of range becomes one that raises the fault, and does not wrap onto the screen.
static inline int32_t verite_coordinate(int32_t at) {
    return at < -2047 * 16 || at > 2048 * 16 ? -32767 : at;
}

static inline void verite_list_vertex(struct verite_list *list, const struct verite_vertex *vertex) {
    uint32_t format = list->format, fine = format & VERITE_LIST_FINE;
    verite_list_word(list, VERITE_XY(verite_coordinate(vertex->x), verite_coordinate(vertex->y)));
    if (format & VERITE_LIST_Z) verite_list_word(list, vertex->z);
    if (format & VERITE_LIST_W) verite_list_word(list, vertex->w);
    if (format & VERITE_LIST_U) verite_list_word(list, (uint32_t)vertex->u);
    if (format & VERITE_LIST_V) verite_list_word(list, (uint32_t)vertex->v);
    if (format & (VERITE_LIST_DIFFUSE | VERITE_LIST_ALPHA))
        verite_list_word(list, fine ? vertex->fine[0] : vertex->argb);
    if (fine && format & VERITE_LIST_DIFFUSE) verite_list_word(list, vertex->fine[1]);
    if (format & (VERITE_LIST_SPECULAR | VERITE_LIST_FOG))
        verite_list_word(list, fine ? vertex->fine[2] : vertex->frgb);
    if (fine && format & VERITE_LIST_SPECULAR) verite_list_word(list, vertex->fine[3]);
}

static inline void verite_list_index(struct verite_list *list, uint32_t index) {
    verite_list_word(list, index);
}

static inline int verite_held(int at) { return at < -32768 ? -32768 : at > 32767 ? 32767 : at; }

// In pixels. The right column and the bottom row are outside.
static inline void verite_list_scissor(struct verite_list *list, int left, int top, int right,
                                       int bottom) {
    verite_list_packet(list, VERITE_LIST_SCISSOR, VERITE_XY(verite_held(left), verite_held(top)));
    verite_list_word(list, VERITE_XY(verite_held(right), verite_held(bottom)));
}

// Ends the list, and returns its length in words: 0 if it did not fit.
static inline uint32_t verite_list_end(struct verite_list *list) {
    verite_list_reload(list, 0);
    return list->length <= list->capacity ? list->length : 0;
}
