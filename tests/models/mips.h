/* CP0 access for the two MIPS tests. */
#ifndef MIPS_H
#define MIPS_H

#include "check.h"

/* As words, since the R5900's assembler takes no select. `rt` is always $8. */
#define READ(reg, select) \
    ({ \
        register uint32_t word __asm__("$8"); \
        __asm__ volatile(".word %1" : "=r"(word) : "i"(0x40080000 | (reg) << 11 | (select))); \
        (uint32_t) word; \
    })

#define WRITE_THEN(reg, select, value, after) \
    ({ \
        register uint32_t word __asm__("$8") = (value); \
        __asm__ volatile(".word %1\n" after \
                         : \
                         : "r"(word), "i"(0x40880000 | (reg) << 11 | (select)) \
                         : "memory"); \
    })

enum {
    COUNT = 9,
    COMPARE = 11,
    STATUS = 12,
    CAUSE = 13,
    PRID = 15,
    PERF = 25,

    EXL = 0x02,
    ERL = 0x04,
    SUPERVISOR = 0x08,
    USER = 0x10,
    CU0 = 1 << 28
};

/* Lets 1000 instructions pass in each mode, times 1, 2, 4, 8 and 16, so a count names its modes. */
__attribute__((noinline)) static void visit_modes(void)
{
    static const uint32_t modes[] = {EXL, 0, SUPERVISOR, USER, ERL};
    uint32_t status = READ(STATUS, 0);

    for (uint32_t i = 0; i < 5; i++) {
        WRITE_THEN(STATUS, 0, status | CU0 | modes[i], "");
        model_add(MODEL_INSTRUCTIONS, 1000u << i);
    }
    WRITE_THEN(STATUS, 0, status, "");
}

__attribute__((noinline)) static uint32_t churn(volatile uint32_t seed)
{
    uint32_t state = seed;

    for (uint32_t i = 1; i < 20; i++)
        state = state * 1664525u + state / i;
    return state;
}

static inline void check_timer(uint32_t cycles_per_step)
{
    uint32_t status = READ(STATUS, 0), before = READ(COUNT, 0);

    model_elapse(1000000);
    within("Count steps at its rate", READ(COUNT, 0) - before, 1000000 / cycles_per_step,
           1001000 / cycles_per_step);
    WRITE_THEN(STATUS, 0, status & ~1u, "");
    WRITE_THEN(COMPARE, 0, READ(COUNT, 0) + 10000, "");
    model_elapse((uint64_t)9000 * cycles_per_step);
    equal("the timer is quiet before Compare", READ(CAUSE, 0) & 0x8000, 0);
    model_elapse((uint64_t)1000 * cycles_per_step);
    equal("the timer asks at Compare", READ(CAUSE, 0) & 0x8000, 0x8000);
    WRITE_THEN(STATUS, 0, status, "");
    equal("the board's handler answers it", READ(CAUSE, 0) & 0x8000, 0);

    uint32_t undisturbed = churn(1);
    uint64_t entries = model_total(MODEL_EXCEPTIONS);
    for (uint32_t steps = 30; steps < 60; steps++) {
        WRITE_THEN(COMPARE, 0, READ(COUNT, 0) + steps, "");
        equal("the board's handler keeps every register", churn(1), undisturbed);
    }
    within("and it did run", model_total(MODEL_EXCEPTIONS) - entries, 29, 30);

    model_freeze(MODEL_TIMER_CLOCK);
    model_set_counter(MODEL_TIMER, 0xFFFFFFF0);
    equal("Count can be set and frozen", READ(COUNT, 0), 0xFFFFFFF0);
    model_freeze(0);
    model_elapse(1000);
    within("Count wraps", READ(COUNT, 0), 400, 1400);
}

#endif
