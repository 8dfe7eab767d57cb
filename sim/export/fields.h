// An instruction word, such as VERITE_INSTRUCTION(VERITE_OP_TRI, VERITE_REG_U, 194, 0).
#define VERITE_INSTRUCTION(opcode, d, s2, s1)                                          \
    ((uint32_t)(opcode) << VERITE_CMD_OPCODE_LSB | (uint32_t)(d) << VERITE_CMD_D_LSB | \
     (uint32_t)(s2) << VERITE_CMD_S2_LSB | (uint32_t)(s1) << VERITE_CMD_S1_LSB)

// The bits of a field of a lane that is held as six uint32_t, lowest first: VERITE_FRAG(lane, Z).
#define VERITE_FRAG(lane, field)                                               \
    ((lane)[VERITE_FRAG_##field##_LSB / 32] >> VERITE_FRAG_##field##_LSB % 32 & \
     0xFFFFFFFFu >> (32 - VERITE_FRAG_##field##_BITS))
