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

/* Moves the carry on one count at a time, until it falls beyond the last end. Each call must read
 * what a warm one with no carry does. The first call's cycles may differ, as it takes other gates.
 */
static void sweep(const char *list, bool (*carry)(uint32_t), const char *event)
{
    CHECK_EQUAL(cyclet_start(list, memory, sizeof memory), 0);
    nested();
    nested();

    struct cyclet_stats outer = check_get("outer", event), inner = check_get("inner", event);
    uint32_t counts = 0;
    for (bool carried = true; carried; counts++) {
        carried = carry(counts);
        if (carry != cycles_carry)
            continue;
        CHECK_EQUAL(check_get("outer", event).last, outer.last);
        CHECK_EQUAL(check_get("inner", event).last, inner.last);
    }
    CHECK(counts > 100);
    outer = check_get("outer", event), inner = check_get("inner", event);
    CHECK(carry == cycles_carry || (outer.min == outer.max && inner.min == inner.max));
    CHECK_EQUAL(outer.flags | inner.flags, 0);
    CHECK_EQUAL(check_get("inner", "instructions").total, 5 * (counts + 2));
    CHECK_EQUAL(check_get("outer", "instructions").total, 8 * (counts + 2));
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
