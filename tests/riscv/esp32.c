/* board: qemu-rv32 -DCYCLET_RISCV_ESP32C3 */
/* The ESP32-C3's three registers, played as its manual describes them. An instruction takes two
 * cycles, so that the two events can be told apart. */
#include "check.h"
#include "trap.h"

#include <cyclet/counters.h>

enum {
    CYCLE = 1 << 0,
    INST = 1 << 1,
    LOAD = 1 << 5,
    COUNT_EN = 1 << 0,
    COUNT_SAT = 1 << 1
};

static volatile uint32_t mpcer = CYCLE, mpcmr = COUNT_EN | COUNT_SAT, mpccr;
static volatile unsigned counter_writes, other_traps;
static uint64_t memory[1024];

static void happen(uint32_t event, uint32_t times)
{
    if ((mpcer & event) && (mpcmr & COUNT_EN))
        mpccr = (mpcmr & COUNT_SAT) && mpccr + times < mpccr ? UINT32_MAX : mpccr + times;
}

void play(uint32_t registers[32], uint32_t instruction, uint32_t ran)
{
    volatile uint32_t *const csrs[] = {&mpcer, &mpcmr, &mpccr};
    unsigned index = (instruction >> 20) - 0x7e0;
    uint32_t value = registers[instruction >> 15 & 31];

    happen(CYCLE, 2 * ran);
    happen(INST, ran);
    if (index > 2) {
        other_traps++;
        return;
    }
    registers[instruction >> 7 & 31] = *csrs[index];
    if ((instruction >> 12 & 7) == 1) {
        *csrs[index] = value;
        counter_writes += index == 2;
    }
}

static void start(const char *events)
{
    CHECK_EQUAL(cyclet_start(events, memory, sizeof memory), 0);
}

__attribute__((noinline)) static void nops(void)
{
    CYCLET_BEGIN("nops");
    NOPS(50);
    CYCLET_END("nops");
}

static void the_default_is_cycles_and_the_sdks_event_stays(void)
{
    start(NULL);
    nops();
    CHECK_EQUAL(check_get("nops", "cycles").total, 100);
    CHECK_EQUAL(check_get("nops", "cycles").flags, 0);
    CHECK_EQUAL(mpcer, CYCLE);
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("esp32-c3"));
}

static void the_counter_wraps_and_does_not_halt_at_its_top(void)
{
    mpcmr = COUNT_EN | COUNT_SAT;
    start("cycles");
    mpccr = UINT32_MAX - 100000;
    CYCLET_BEGIN("wrap");
    happen(CYCLE, 1000000);
    CYCLET_END("wrap");
    CHECK_WITHIN(check_get("wrap", "cycles").total, 1000000, 1000100);
    CHECK_EQUAL(check_get("wrap", "cycles").flags, 0);
}

static void another_event_has_the_counter_only_inside_regions(void)
{
    start("loads");
    for (unsigned call = 0; call < 2; call++) {
        CHECK_EQUAL(mpcer, CYCLE);
        CYCLET_BEGIN("outer");
        happen(LOAD, 3);
        CYCLET_BEGIN("inner");
        happen(LOAD, 4);
        CYCLET_END("inner");
        CHECK_EQUAL(mpcer, LOAD);
        CYCLET_END("outer");
        happen(CYCLE, 3000000000);
    }
    CHECK_EQUAL(check_get("outer", "loads").total, 14);
    CHECK_EQUAL(check_get("outer", "loads").self, 6);
    CHECK_EQUAL(check_get("outer", "loads").flags, 0);
    CYCLET_BEGIN("open at the stop");
    cyclet_stop();
    CHECK_EQUAL(mpcer, CYCLE);
}

static void several_events_take_turns(void)
{
    start("cycles,instructions");
    for (unsigned call = 0; call < 6; call++)
        nops();
    CHECK_EQUAL(mpcer, CYCLE);

    struct cyclet_stats cycles = check_get("nops", "cycles");
    struct cyclet_stats instructions = check_get("nops", "instructions");
    CHECK_EQUAL(cycles.samples + instructions.samples, 6);
    CHECK_EQUAL(cycles.total, 100 * cycles.samples);
    CHECK_EQUAL(instructions.total, 50 * instructions.samples);
    CHECK_EQUAL(cycles.flags | instructions.flags, 0);
}

static void a_region_in_which_other_code_changes_the_counter_is_flagged(void)
{
    start("cycles");
    CYCLET_BEGIN("event");
    mpcer = INST;
    CYCLET_END("event");
    nops();
    CHECK_EQUAL(check_get("event", "cycles").flags, CYCLET_FLAG_STOPPED);
    CHECK_EQUAL(check_get("nops", "cycles").total, 100);
    mpccr = 1000000;
    start("cycles");
    CYCLET_BEGIN("zeroed");
    mpccr = 0;
    CYCLET_END("zeroed");
    CHECK_EQUAL(check_get("zeroed", "cycles").flags, CYCLET_FLAG_STOPPED);
}

static void a_single_counter_is_written_and_stopped_in_software(void)
{
    uint64_t count = 0;

    cyclet_stop();
    CHECK_EQUAL(cyclet_counter_program(0, "loads", 0), 0);
    CHECK_EQUAL(cyclet_counter_write(0, 100), 0);
    CHECK_EQUAL(cyclet_counters_start(1), 0);
    happen(LOAD, 23);
    CHECK_EQUAL(cyclet_counters_stop(1), 0);
    CHECK_EQUAL(cyclet_counter_read(0, &count), 0);
    CHECK_EQUAL(count, 123);
    CHECK_EQUAL(mpcer, CYCLE);
    CHECK_EQUAL(counter_writes + other_traps, 0);
}

int main(void)
{
    play_counters();
    RUN(the_default_is_cycles_and_the_sdks_event_stays);
    RUN(the_counter_wraps_and_does_not_halt_at_its_top);
    RUN(another_event_has_the_counter_only_inside_regions);
    RUN(several_events_take_turns);
    RUN(a_region_in_which_other_code_changes_the_counter_is_flagged);
    RUN(a_single_counter_is_written_and_stopped_in_software);
    return check_status();
}
