/* What the plugin must know of an instruction. */
#ifndef TOOL_ISA_H
#define TOOL_ISA_H

#include "plugin/exchange.h"

enum transfer {
    TRANSFER_NONE,
    TRANSFER_BRANCH, /* to `target`, or else onward */
    TRANSFER_JUMP,
    TRANSFER_CALL,
    TRANSFER_INDIRECT_JUMP,
    TRANSFER_INDIRECT_CALL,
    TRANSFER_RETURN,
    TRANSFER_EXCEPTION_RETURN
};

/* A plugin cannot read registers. But every task switch saves and restores the callee-saved ones,
 * so the addresses at which one of them is stored and loaded tell tasks apart. That one is the
 * witness: the last that compilers take, so that ordinary code seldom touches it. */
enum witness {
    WITNESS_UNUSED,
    WITNESS_STORED,
    WITNESS_LOADED,
    WITNESS_STACK_MOVED /* on Cortex-M, a write of the process stack pointer */
};

struct instruction {
    uint64_t address;
    uint64_t target; /* NOWHERE unless it is in the instruction */
    uint32_t bits;   /* the bytes, the first lowest */
    unsigned size;
    enum transfer transfer;
    enum witness witness;
    bool harmless; /* it only computes, so the next instruction is sure to begin */
    bool semihosting;
};

struct instruction isa_decode(enum isa isa, uint64_t address, const uint8_t *bytes);

#endif
