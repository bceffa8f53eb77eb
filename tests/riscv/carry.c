/* board: cv32e40p */
/* The halves of a counter on RV32. It needs RTL, as QEMU 7.2 does not carry from a written half. */
#include "check.h"

static uint64_t memory[1024];

#define WRITE(csr, value) __asm__ __volatile__("csrw " csr ", %0" : : "r"(value))
#define READ(csr, value) __asm__ __volatile__("csrr %0, " csr : "=r"(value))

/* Quick gates, and between them a careful one. */
__attribute__((noinline)) static void nested(void)
{
    CYCLET_BEGIN("outer");
    NOPS(3);
    CYCLET_BEGIN("inner");
    NOPS(5);
    CYCLET_END("inner");
    cyclet_poll();
    CYCLET_END("outer");
}

/* Runs `nested` with the counter that many counts short of a carry. Returns whether it came. */
#define NEAR_CARRY(function, low, high) \
    static bool function(uint32_t counts) \
    { \
        uint32_t reached; \
\
        WRITE(low, 0); \
        WRITE(high, 6); \
        WRITE(low, ~counts); \
        nested(); \
        READ(high, reached); \
        return reached == 7; \
    }

NEAR_CARRY(cycles_carry, "mcycle", "mcycleh")
NEAR_CARRY(instructions_carry, "minstret", "minstreth")
NEAR_CARRY(events_carry, "mhpmcounter3", "mhpmcounter3h")

static void check_every_call_alike(const char *region, const char *event)
{
    struct cyclet_stats stats = check_get(region, event);

    CHECK_EQUAL(stats.min, stats.max);
    CHECK_EQUAL(stats.flags, 0);
}

/* Moves the carry on one count at a time, until it falls beyond the last end. */
static void sweep(const char *list, bool (*carry)(uint32_t), const char *event)
{
    uint32_t counts = 0;

    CHECK_EQUAL(cyclet_start(list, memory, sizeof memory), 0);
    nested();
    CHECK_EQUAL(cyclet_reset(NULL), 0);
    nested();
    CHECK_EQUAL(cyclet_reset(NULL), 0);
    while (carry(counts))
        counts++;
    CHECK(counts > 100);
    check_every_call_alike("outer", event);
    check_every_call_alike("inner", event);
    CHECK_EQUAL(check_get("inner", "instructions").total, 5 * (counts + 1));
    CHECK_EQUAL(check_get("outer", "instructions").total, 8 * (counts + 1));
}

static void instructions_may_carry_at_any_instruction_of_a_begin_or_end(void)
{
    sweep("instructions", instructions_carry, "instructions");
    sweep("cycles,instructions", instructions_carry, "instructions");
}

static void cycles_may_carry_at_any_cycle_of_a_begin_or_end(void)
{
    sweep("cycles,instructions", cycles_carry, "cycles");
}

/* Code 2 counts instructions on an event counter. */
static void an_event_counter_may_carry_at_any_instruction_of_a_begin_or_end(void)
{
    sweep("instructions,r2", events_carry, "r2");
}

int main(void)
{
    RUN(instructions_may_carry_at_any_instruction_of_a_begin_or_end);
    RUN(cycles_may_carry_at_any_cycle_of_a_begin_or_end);
    RUN(an_event_counter_may_carry_at_any_instruction_of_a_begin_or_end);
    return check_status();
}
