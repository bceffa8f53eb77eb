/* Expected values: CMSIS, and the DWT's instruction formula. */
/* board: model-m7 */
#include "cortex_m.h"

enum {
    CTRL = 0x00,
    CYCCNT = 0x04,
    CPICNT = 0x08,
    LAR = 0xFB0,
    LSR = 0xFB4,
    ALL_COUNTERS = 0x3E0001
};

static void forbidden(void)
{
    switch (FORBID) {
    case 1:
        (void)PMU(0xE00);
        break;
    case 2:
        (void)BYTE(0xE0001008);
        break;
    case 3:
        model_variant(MODEL_M7, 0, MODEL_DWT_NO_8_BIT);
        (void)DWT(CPICNT);
        break;
    case 4:
        MSR(control, 1);
        (void)DWT(CYCCNT);
        break;
    default:
        break;
    }
}

static uint32_t cycles_in_1000(void)
{
    DWT(CTRL) = 1;
    uint32_t before = DWT(CYCCNT);
    model_elapse(1000);
    return DWT(CYCCNT) - before;
}

/* Stopping all six counters with one write makes them cover the same window. */
static void formula(void)
{
    uint32_t turns = 10;

    DWT(CTRL) = 0;
    DWT(CYCCNT) = 0;
    __asm__ volatile("str %2, [%1]\n1: subs %0, #1\nit ne\npushne {r0, r1}\nit ne\npopne {r0, r1}\n"
                     "bne 1b\nstr %0, [%1]"
                     : "+&r"(turns)
                     : "r"(&DWT(CTRL)), "r"(ALL_COUNTERS)
                     : "cc", "memory");
    equal("each IT is folded", DWT(0x18), 20);
    equal("the formula gives the instructions",
          (uint8_t)(DWT(CYCCNT) - DWT(0x08) - DWT(0x0C) - DWT(0x10) - DWT(0x14) + DWT(0x18)), 61);
    DWT(CTRL) = ALL_COUNTERS;
    equal("enabling a counter zeroes it", DWT(0x18), 0);
    model_add(MODEL_SLEEP_CYCLES, 0x1234);
    equal("it has 8 bits", DWT(0x10), 0x34);
}

int main(void)
{
    forbidden();
    equal("CPUID names the M7", CPUID >> 4 & 0xFFF, 0xC27);
    DEMCR = TRCENA;
    equal("the DWT starts locked", DWT(LSR), 3);
    equal("a locked DWT loses writes", cycles_in_1000(), 0);
    DWT(LAR) = 0xC5ACCE55;
    equal("the key opens it", DWT(LSR), 1);
    within("then CYCCNT counts", cycles_in_1000(), 1000, 1200);
    model_set_counter(MODEL_CYCCNT, 0xFFFFFF00);
    within("and wraps at 32 bits", cycles_in_1000(), 1000, 1200);
    DEMCR = 0;
    equal("it needs TRCENA", cycles_in_1000(), 0);
    DEMCR = TRCENA;
    model_freeze(MODEL_UNIT_CLOCK);
    equal("it can be frozen", cycles_in_1000(), 0);
    model_freeze(0);
    formula();

    model_variant(MODEL_M7, 0, MODEL_DWT_UNLOCKED | MODEL_DWT_NO_8_BIT);
    DWT(CTRL) = ALL_COUNTERS;
    equal("CTRL admits to having no 8-bit counters", DWT(CTRL), 1u << 24 | 1);
    model_variant(MODEL_M7, 0, MODEL_DWT_UNLOCKED | MODEL_DWT_DEAD);
    equal("a dead DWT reads 0", cycles_in_1000() | DWT(CTRL), 0);
    return failures;
}
