/* Other OpenRISC cores: the port's set-up code, compiled with identity registers that we choose. */
/* board: mor1kx */
#include <cyclet/counters.h>

#include "check.h"
#include "support.h"

/* VR to VR2. A value of 0 lets the RTL answer. */
static uint32_t identity[10];
#define VR identity[0]
#define UPR identity[1]
#define PCCFGR identity[8]
#define VR2 identity[9]

static uint32_t disguised(uint32_t spr)
{
    return spr < 10 && identity[spr] ? identity[spr] : spr_get(spr);
}

static uint64_t memory[2048];

static bool cpu_is(const char *name)
{
    struct cyclet_info info;

    CHECK_EQUAL(cyclet_start("cycles", memory, sizeof memory), 0);
    CHECK_EQUAL(cyclet_get_info(&info), 0);
    return __builtin_strcmp(info.cpu, name) == 0;
}

static void mor1kx_is_told_from_its_version_register(void)
{
    CHECK(cpu_is("mor1kx"));
    VR2 = 0x12000000;
    CHECK(cpu_is("or1k"));
    VR2 = 0;
    VR = 0x12000001; /* an older core, with no VR2 */
    CHECK(cpu_is("or1k"));
    VR = 0x10000000; /* mor1kx's own number, with no VR2 */
    CHECK(cpu_is("mor1kx"));
}

static void another_core_may_count_what_mor1kx_cannot(void)
{
    VR = 0x12000001;
    cyclet_stop();
    CHECK_EQUAL(cyclet_counter_program(0, "dtlb-miss+itlb-miss+watchpoint10", 0), 0);
    CHECK_EQUAL(cyclet_counters_start(1), 0);
    CHECK_EQUAL(spr_get(SPR_PCMR(0)) & 0x7ffe, 0x300c);
    /* The RTL has no watchpoint bits to read back. */
    CHECK_EQUAL(cyclet_print_counters(check_sink, NULL), 0);
    CHECK(check_heard("code 0x2003000 "));
    VR = 0;
}

static void its_default_set_is_eight_events_on_the_eight_counters_at_once(void)
{
    static const uint32_t events[] = {0x30, 0x40, 0x80, 0x100, 0x200, 0x400, 0x800, 0x4000};

    VR = 0x12000001;
    CHECK_EQUAL(cyclet_start(NULL, memory, sizeof memory), 0);
    for (unsigned i = 0; i < 8; i++) {
        unsigned counting = 0;

        for (unsigned counter = 0; counter < 8; counter++)
            counting += (spr_get(SPR_PCMR(counter)) & 0x7ffc) == (events[i] | 0xc);
        CHECK_EQUAL(counting, 1);
    }
    VR = 0;
}

static void with_four_counters_five_events_fail_and_a_count_survives(void)
{
    uint8_t counters[5];

    PCCFGR = 3;
    cyclet_stop();
    CHECK_EQUAL(cyclet_counters_present(), 0x10f);
    CHECK_EQUAL(cyclet_counters_program("load,store,ifetch,lsu-stall", 0, counters, 5), 4);
    CHECK_EQUAL(cyclet_counter_write(0, 123), 0);
    CHECK(cyclet_counters_program("load,store,ifetch,lsu-stall,icache-miss", 0, counters, 5) ==
          CYCLET_ERR_CONFLICT);
    CHECK_EQUAL(spr_get(SPR_PCCR(0)), 123);
    PCCFGR = 0;
}

static void a_missing_unit_or_timer_is_named_and_the_other_counts(void)
{
    UPR = 0x401;
    CHECK_EQUAL(cyclet_start("cycles,loads", memory, sizeof memory), 0);
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("loads is unavailable: this core was built without performance counters"));
    UPR = 0x81;
    CHECK_EQUAL(cyclet_start("cycles,loads", memory, sizeof memory), 0);
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("cycles is unavailable: this core was built without a tick timer"));
    UPR = 0x1;
    CHECK(cyclet_start("cycles,loads", memory, sizeof memory) == CYCLET_ERR_UNAVAILABLE);
    UPR = 0;
}

int main(void)
{
    RUN(mor1kx_is_told_from_its_version_register);
    RUN(another_core_may_count_what_mor1kx_cannot);
    RUN(its_default_set_is_eight_events_on_the_eight_counters_at_once);
    RUN(with_four_counters_five_events_fail_and_a_count_survives);
    RUN(a_missing_unit_or_timer_is_named_and_the_other_counts);
    return check_status();
}

#undef VR
#undef UPR
#undef PCCFGR
#undef VR2
#undef CYCLET_OR1K_MOR1KX
#define cyclet_or1k_get disguised
#include "../../ports/or1k/port.c" /* NOLINT(bugprone-suspicious-include) */
