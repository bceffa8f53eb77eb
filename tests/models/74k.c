/* Expected values: "Programming the MIPS32 74K Core Family" and Linux's perf_event_mipsxx.c. */
/* board: model-74k */
#include "mips.h"

#define WRITE(select, value) WRITE_THEN(PERF, select, value, "ehb")
#define MORE 0x80000000u

static volatile uint32_t interrupts, cause_seen, count_seen;

static void on_overflow(void)
{
    count_seen = READ(PERF, 1);
    cause_seen = READ(CAUSE, 0);
    WRITE(1, READ(PERF, 1) & 0x7FFFFFFF);
    interrupts++;
}

static void forbidden(void)
{
    switch (FORBID) {
    case 1:
        WRITE(0, 128 << 5 | 0xF);
        break;
    case 2:
        model_variant(MODEL_74K, 2, 0);
        READ(PERF, 4);
        break;
    case 3:
        WRITE_THEN(COUNT, 0, 0, "");
        break;
    case 4:
        WRITE(0, 1 << 20);
        break;
    case 5:
        WRITE_THEN(STATUS, 0, USER, "");
        READ(PERF, 1);
        break;
    case 6:
        model_variant(MODEL_EE, 2, 0);
        break;
    default:
        break;
    }
}

static void counting(void)
{
    WRITE(0, 0x4EF);
    WRITE(2, 0x4EF);
    WRITE(6, 0x98F);
    equal("M says that a pair follows", READ(PERF, 0), MORE | 0x4EF);
    equal("the fourth pair is the last", READ(PERF, 6), 0x98F);
    model_add(MODEL_BRANCH_HITS, 70000);
    model_add(MODEL_BRANCH_MISSES, 5000);
    within("event 39 is branches on an even counter", READ(PERF, 1), 75000, 75020);
    within("event 39 is wrong guesses on an odd one", READ(PERF, 3), 5000, 5020);
    equal("an event that is not modelled stays 0", READ(PERF, 7), 0);
    model_add(MODEL_UNMODELLED, 9);
    equal("unless it is added", READ(PERF, 7), 9);

    for (uint32_t bit = 1; bit <= 8; bit *= 2) {
        WRITE(5, 0);
        WRITE(4, 1 << 5 | bit);
        visit_modes();
        WRITE(4, 1 << 5);
        equal("each mode bit counts its own mode, and none ERL", READ(PERF, 5) / 1000, bit);
    }
    uint64_t writes = model_total(MODEL_UNIT_WRITES);
    WRITE(5, 0);
    WRITE_THEN(PERF, 4, 1 << 5 | 0xF,
               ".set push\n.set noreorder\nbnel $0, $0, 1f\nnop\n1: b 2f\nmtc0 $0, $25, 4\n"
               "2: .set pop");
    equal("an annulled slot is not counted, and CP0 works in a slot", READ(PERF, 5), 3);
    equal("writes are counted", model_total(MODEL_UNIT_WRITES) - writes, 3);

    __asm__ volatile("mtc1 $0, $f0\nc.eq.s $f0, $f0" : : : "$f0");
    WRITE(5, 0);
    WRITE_THEN(PERF, 4, 1 << 5 | 0xF,
               ".set push\n.set noreorder\nbc1fl 1f\nnop\nbc1tl 1f\nnop\nnop\n"
               "1: beql $0, $8, 1b\nnop\nmtc0 $0, $25, 4\n.set pop");
    equal("only a likely branch that is taken runs its slot", READ(PERF, 5), 5);
}

static void overflow(void)
{
    WRITE(0, 0x0F);
    model_set_counter(0, 0xFFFFFF00);
    model_elapse(0x1100);
    within("without IE a counter wraps at 32 bits", READ(PERF, 1), 0x1000, 0x1200);

    model_vector(MODEL_OVERFLOW, on_overflow);
    WRITE(0, 0x1F);
    model_elapse(5000000000);
    equal("bit 31 interrupts", interrupts, 2);
    within("and at once", count_seen, 0x80000000, 0x80000100);
    equal("Cause has PCI and the line that IntCtl names", cause_seen & 0x4400FF00,
          1u << 26 | 0x100u << (READ(STATUS, 1) >> 26 & 7));
    equal("clearing bit 31 drops the request", READ(CAUSE, 0) & 1u << 26, 0);
    model_freeze(MODEL_UNIT_CLOCK);
    uint32_t frozen = READ(PERF, 1);
    model_elapse(1000);
    equal("a frozen cycle counter stands still", READ(PERF, 1), frozen);
    model_freeze(0);
}

static void variants(void)
{
    equal("PRId names the 74K", READ(PRID, 0) >> 8, 0x197);
    equal("Config1.PC is set", READ(16, 1) & 0x10, 0x10);
    model_variant(MODEL_74K, 0, 0);
    equal("Config1.PC is clear without counters", READ(16, 1) & 0x10, 0);
    model_variant(MODEL_34K, 2, MODEL_SHARED_LINE);
    equal("PRId names the 34K", READ(PRID, 0) >> 8, 0x195);
    equal("a shared line shows in IntCtl", READ(STATUS, 1) >> 26, 077);
    model_variant(MODEL_24K, 2, 0);
    equal("PRId names the 24K", READ(PRID, 0) >> 8, 0x193);
    equal("its second pair is the last", READ(PERF, 2), 0);
    WRITE(0, 15 << 5 | 0xF);
    model_add(MODEL_LOADS, 5000);
    within("its loads are event 15", READ(PERF, 1), 5000, 5020);
}

int main(void)
{
    volatile double half = 0.5;

    forbidden();
    counting();
    overflow();
    check_timer(2);
    variants();
    equal("the FPU computes and branches", half * 4 > 1.5 ? (uint32_t)(half * 6) : 0, 3);
    return failures;
}
