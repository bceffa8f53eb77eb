/* Expected values: Marvell's HAL and its profiler for PJ1; Linux for the main IDs. */
/* board: model-feroceon */
#include "check.h"

#define CORE "0"
#define L2 "6"
#define READ(unit, crm, opc2) \
    ({ \
        uint32_t word; \
        __asm__ volatile("mrc p15, " unit ", %0, c15, " #crm ", " #opc2 : "=r"(word)); \
        word; \
    })
#define WRITE(unit, crm, opc2, value) \
    __asm__ volatile("mcr p15, " unit ", %0, c15, " #crm ", " #opc2 : : "r"(value) : "memory")

static volatile uint32_t flags_seen;

static void forbidden(void)
{
    switch (FORBID) {
    case 1:
        READ(CORE, c14, 1);
        break;
    case 2:
        WRITE(CORE, c12, 0, 0x7);
        break;
    case 3:
        WRITE(CORE, c12, 0, 0x1);
        break;
    case 4:
        WRITE(L2, c12, 0, 0x201);
        break;
    case 5:
        READ(L2, c13, 4);
        break;
    case 6:
        model_variant(MODEL_UNKNOWN_ARM, 0, 0);
        READ(CORE, c12, 0);
        break;
    case 7:
        __asm__ volatile("msr cpsr_c, #0x10");
        READ(CORE, c13, 0);
        break;
    default:
        break;
    }
}

static uint32_t main_id(void)
{
    uint32_t id;

    __asm__ volatile("mrc p15, 0, %0, c0, c0, 0" : "=r"(id));
    return id;
}

__attribute__((noinline)) static uint32_t count_1000_loads(uint32_t control)
{
    WRITE(CORE, c13, 0, 0);
    __asm__ volatile("mcr p15, 0, %0, c15, c12, 0\n.rept 1000\nldr r3, [sp]\n.endr\n"
                     "mcr p15, 0, %1, c15, c12, 0"
                     :
                     : "r"(control), "r"(0)
                     : "r3");
    return READ(CORE, c13, 0);
}

static void on_overflow(void)
{
    flags_seen = READ(CORE, c14, 1);
    WRITE(CORE, c14, 1, flags_seen);
}

static void kirkwood(void)
{
    equal("the main ID is the 88FR131's", main_id() & 0xFFFFFFF0, 0x56251310);
    equal("0x41 on counter 0 is instructions", count_1000_loads(0x41), 1001);
    equal("a selector without bit 0 stands still", count_1000_loads(0x40), 0);
    equal("Kirkwood's reads are at bit 17", count_1000_loads(0x20001), 1000);
    equal("and not at bit 19", count_1000_loads(0x80001), 0);

    WRITE(CORE, c13, 6, 0xFFFFFF00);
    WRITE(CORE, c13, 7, 5);
    WRITE(CORE, c12, 3, 0x3);
    model_elapse((1ull << 40) + 0x100);
    equal("the low word carries into the high one", READ(CORE, c13, 7), 5 + 0x100 + 1);
    model_set_counter(3, 0x7FFFFFFFF);
    equal("a raw value can be set", READ(CORE, c13, 7), 8);

    WRITE(CORE, c12, 1, 0x9);
    WRITE(CORE, c12, 3, 0);
    model_set_counter(3, 0);
    WRITE(CORE, c12, 3, 0x9);
    WRITE(L2, c12, 1, 0x21);
    model_add(MODEL_READ_MISSES, 9000);
    model_add(MODEL_WRITE_MISSES, 400);
    within("0x9 on counter 1 is read misses", READ(CORE, c13, 2), 9000, 9020);
    within("0x9 on counter 3 is write misses", READ(CORE, c13, 6), 400, 420);
    within("the L2 unit sees L1's read misses", READ(L2, c13, 2), 9000, 9020);
}

__attribute__((noinline, target("thumb"))) static uint32_t thumb_sum(uint32_t last)
{
    uint32_t sum = 0;

    for (volatile uint32_t i = 1; i <= last; i++)
        sum += i;
    return sum;
}

static void nothing(void)
{
}

static void thumb(void)
{
    model_interrupt_every(101, nothing);
    equal("Thumb code survives interrupts", thumb_sum(1000), 500500);
    model_interrupt_every(0, NULL);
    within("of which there were many", model_total(MODEL_EXCEPTIONS), 50, 1000);
}

static void variants(void)
{
    model_variant(MODEL_KIRKWOOD, 4, MODEL_PJ1_CELLS);
    equal("a Kirkwood may have its reads at bit 19", count_1000_loads(0x80001), 1000);
    equal("and then not at bit 17", count_1000_loads(0x20001), 0);

    model_variant(MODEL_PJ1, 4, 0);
    equal("the main ID is the 88SV331x's", main_id() & 0xFFFFF000, 0x56158000);
    equal("PJ1's reads are at bit 19", count_1000_loads(0x80001), 1000);
    model_vector(MODEL_OVERFLOW, on_overflow);
    model_set_counter(2, UINT64_MAX - 5000);
    WRITE(CORE, c14, 0, 4);
    WRITE(CORE, c12, 2, 0x3);
    model_elapse(4000);
    equal("PJ1 is quiet until all 64 bits wrap", flags_seen, 0);
    model_elapse(1000);
    equal("then it interrupts", flags_seen, 4);
    equal("writing 1 clears the flag", READ(CORE, c14, 1), 0);

    model_variant(MODEL_UNKNOWN_ARM, 0, 0);
    equal("the unknown core is Arm's own", main_id() >> 24, 0x41);
}

int main(void)
{
    forbidden();
    kirkwood();
    thumb();
    variants();
    return failures;
}
