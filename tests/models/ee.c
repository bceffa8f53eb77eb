/* Expected values: Sony's Linux 2.2.1 for the PS2, ps2autotests and ps2tek. */
/* board: model-ee */
#include "mips.h"

#define WRITE(select, value) WRITE_THEN(PERF, select, value, "sync.p")

enum {
    PCCR = 0,
    PCR0 = 1,
    PCR1 = 3
};

static volatile uint32_t exceptions, cause_seen, status_seen, count_seen;

static void on_level_2(void)
{
    cause_seen = READ(CAUSE, 0);
    status_seen = READ(STATUS, 0);
    count_seen = READ(PERF, PCR0);
    WRITE(PCR0, 0);
    exceptions++;
}

static void forbidden(void)
{
    switch (FORBID) {
    case 1:
        WRITE_THEN(PERF, PCCR, 0, "sync");
        break;
    case 2:
        WRITE_THEN(PERF, PCR1, 0, "nop");
        break;
    case 3:
        WRITE(PCCR, 1 << 10);
        break;
    case 4:
        WRITE(PCCR, 17 << 15);
        break;
    case 5:
        WRITE_THEN(COUNT, 0, 0, "");
        break;
    case 6:
        WRITE(PCCR, 0x8000F83E);
        model_elapse(1ull << 31);
        break;
    case 7:
        __asm__ volatile(".word 0x70084020"); /* MIPS32's clz */
        break;
    default:
        break;
    }
}

static void start(uint32_t pccr)
{
    WRITE(PCCR, 0);
    WRITE(PCR0, 0);
    WRITE(PCR1, 0);
    WRITE(PCCR, pccr);
}

static void counting(void)
{
    WRITE(PCR1, 0x89ABCDEF);
    equal("a counter holds 32 bits while CTE is clear", READ(PERF, PCR1), 0x89ABCDEF);
    start(0x8000C030);
    model_elapse(1000);
    equal("a user-mode counter stands still in the kernel", READ(PERF, PCR0), 0);
    start(0x8003783E);
    model_elapse(100000);
    model_add(MODEL_WRITE_MISSES, 700);
    equal("PCCR reads back", READ(PERF, PCCR), 0x8003783E);
    within("event 1 is cycles", READ(PERF, PCR0), 100000, 101000);
    within("event 6 on counter 1 is data misses", READ(PERF, PCR1), 700, 710);
    start(0x0000F83E);
    equal("nothing counts without CTE", READ(PERF, PCR1), 0);
    start(0x80087A1E);
    model_add(MODEL_UNMODELLED, 1);
    equal("event 16 parks a counter", READ(PERF, PCR0) | READ(PERF, PCR1), 0);

    for (uint32_t bit = 1; bit <= 8; bit *= 2) {
        start(0x80000000 | 12 << 15 | bit << 11);
        visit_modes();
        equal("each mode bit counts its own mode, and none ERL", READ(PERF, PCR1) / 1000, bit);
    }
    WRITE(PCCR, 0);
    WRITE(PCR0, 0);
    WRITE(PCR1, 0);
    WRITE_THEN(PERF, PCCR, 0x80000000 | 13 << 15 | 0x7800 | 12 << 5 | 0x1E,
               "sync.p\n.set push\n.set noreorder\nb 1f\nnop\n1: mtps $0, 0\nsync.p\n.set pop");
    equal("event 12 is every instruction", READ(PERF, PCR0), 4);
    equal("event 13 leaves delay slots out", READ(PERF, PCR1), 3);
}

static void overflow(void)
{
    uint32_t status = READ(STATUS, 0);

    model_vector(MODEL_OVERFLOW, on_level_2);
    WRITE_THEN(STATUS, 0, EXL, "");
    start(0x8000003E);
    model_elapse(5000000000);
    WRITE(PCCR, 0);
    WRITE_THEN(STATUS, 0, status, "");
    equal("bit 31 raises an exception that no mask holds off", exceptions, 2);
    equal("nothing counts once it is taken", count_seen, 0x80000000);
    equal("it sets ERL", status_seen, EXL | ERL);
    equal("its code is 2", cause_seen >> 16 & 7, 2);
}

int main(void)
{
    uint32_t product = 6;

    forbidden();
    counting();
    overflow();
    check_timer(1);
    equal("PRId names the EE", READ(PRID, 0) >> 8, 0x2E);
    __asm__ volatile("mult %0, %0, %1" : "+r"(product) : "r"(7) : "hi", "lo");
    equal("mult has a third operand", product, 42);
    return failures;
}
