/* board: qemu-rv32 -DCYCLET_RISCV_SIFIVE */
/* The cores that no board has, with played event counters. Codes and counters are their sources'.
 */
#include "check.h"
#include "played.h"

static uint64_t memory[4096];

#ifdef CYCLET_RISCV_IBEX

static void each_event_is_read_from_its_own_counter(void)
{
    static const char *const events[] = {
        "memory-stalls", "frontend-stalls", "loads",         "stores",
        "jump",          "branches",        "branches-taken"};

    /* This one was built with seven counters, and has them inhibited. */
    for (unsigned i = 7; i < CYCLET_RISCV_EVENT_COUNTERS; i++)
        counters[i].mask = 0;
    has_inhibit = true;
    inhibited = 0x3f8;
    counters[2].count = 123;
    CHECK_EQUAL(cyclet_start("all", memory, sizeof memory), 0);
    CHECK_EQUAL(inhibited, 0);
    CHECK_EQUAL(cyclet_counters_present(), 0x1ff);
    CYCLET_BEGIN("r");
    for (unsigned i = 0; i < 7; i++)
        counters[i].count += i + 1;
    CYCLET_END("r");
    for (unsigned i = 0; i < 7; i++)
        CHECK_EQUAL(check_get("r", events[i]).total, i + 1);
    cyclet_stop();
    CHECK_EQUAL(counters[2].count, 123 + 3);
    CHECK_EQUAL(inhibited | event_of(0) | other_traps, 0);
}

#else

static const struct {
    const char *event;
    uint32_t code;
} codes[] = {
#ifdef CYCLET_RISCV_SIFIVE
    {"loads", 1 << 9 | 1 << 19},    {"stores", 1 << 10 | 1 << 20},  {"branches", 1 << 14},
    {"branch-misses", 1 << 13 | 1}, {"memory-stalls", 1 << 12 | 1}, {"l1i-misses", 1 << 8 | 2},
    {"l1d-misses", 1 << 9 | 2},     {"exceptions", 1 << 8},
#else
    {"l1i-misses", 1},     {"l1d-misses", 2}, {"loads", 5},
    {"stores", 6},         {"exceptions", 7}, {"branches", 9},
    {"branch-misses", 10}, {"call", 12},      {"frontend-stalls", 15},
#endif
};

static void each_event_is_counted_under_its_code(void)
{
#ifdef CYCLET_RISCV_SIFIVE
    /* The second counter is inhibited, as only later cores can be. */
    running_event = 1 << 13;
    inhibited = 1 << 4;
#endif
    has_inhibit = true;
    CHECK_EQUAL(cyclet_counters_present(), (4 << CYCLET_RISCV_EVENT_COUNTERS) - 1);
#ifdef CYCLET_RISCV_SIFIVE
    CHECK_EQUAL(inhibited, 0);
    has_inhibit = false;
#endif
    for (unsigned i = 0; i < sizeof codes / sizeof *codes; i++) {
        CHECK_EQUAL(cyclet_start(codes[i].event, memory, sizeof memory), 0);
        CYCLET_BEGIN("r");
        happen(codes[i].code, 7);
        CYCLET_END("r");
        CHECK_EQUAL(check_get("r", codes[i].event).total, 7);
    }
    CHECK_EQUAL(cyclet_start(NULL, memory, sizeof memory), 0);
    cyclet_stop();
    CHECK_EQUAL(other_traps, 0);
}

#endif

int main(void)
{
    for (unsigned i = 0; i < CYCLET_RISCV_EVENT_COUNTERS; i++)
        counters[i].mask = (UINT64_C(1) << 40) - 1;
    play_counters();
#ifdef CYCLET_RISCV_IBEX
    RUN(each_event_is_read_from_its_own_counter);
#else
    RUN(each_event_is_counted_under_its_code);
#endif
    return check_status();
}
