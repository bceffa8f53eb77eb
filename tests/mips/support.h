/* For the tests of the MIPS, Emotion Engine and Feroceon ports. */
#ifndef SUPPORT_H
#define SUPPORT_H

#include <cyclet/counters.h>
#include <string.h>

#include "check.h"

static uint64_t memory[32768];

static inline int try_start(const char *events)
{
    return cyclet_start(events, memory, sizeof memory);
}

static inline void start(const char *events)
{
    if (!CHECK_EQUAL(try_start(events), 0))
        check_say(cyclet_error());
}

static inline struct cyclet_info info(void)
{
    struct cyclet_info found;

    CHECK_EQUAL(cyclet_get_info(&found), 0);
    return found;
}

static inline uint32_t event_flags(unsigned position)
{
    struct cyclet_event_info event;

    CHECK_EQUAL(cyclet_get_event(position, &event), 0);
    return event.flags;
}

static inline struct cyclet_metric metric(const char *region, const char *name)
{
    struct cyclet_metric found;

    CHECK_EQUAL(cyclet_get_metric(region, name, &found), 0);
    return found;
}

static inline uint64_t count_of(unsigned counter)
{
    uint64_t value = 0;

    CHECK_EQUAL(cyclet_counter_read(counter, &value), 0);
    return value;
}

static inline struct cyclet_counter_info describe(unsigned counter)
{
    struct cyclet_counter_info found = {0};

    CHECK_EQUAL(cyclet_counter_describe(counter, &found), 0);
    return found;
}

/* Takes the counters from regions, and starts one. */
static inline void run_counter(unsigned counter, const char *event, unsigned options)
{
    cyclet_stop();
    CHECK_EQUAL(cyclet_counter_program(counter, event, options), 0);
    CHECK_EQUAL(cyclet_counters_start(UINT32_C(1) << counter), 0);
}

#ifdef __mips__
#define CP0_READ(operands) \
    __extension__({ \
        uint32_t word; \
        __asm__ volatile("mfc0 %0, " operands : "=r"(word) : : "memory"); \
        word; \
    })
#define SET_STATUS(value) __asm__ volatile("mtc0 %0, $12" : : "r"(value) : "memory")

#ifdef MODEL_H
/* Lets 1,000 loads pass in a handler, then ten times more in kernel, supervisor and user mode. */
static inline void load_in_each_mode(void)
{
    static const uint32_t modes[] = {0x02, 0x00, 0x08, 0x10};
    const uint32_t cp0_usable = UINT32_C(1) << 28;
    uint32_t status = CP0_READ("$12");

    for (uint32_t i = 0, loads = 1000; i < 4; i++, loads *= 10) {
        SET_STATUS(status | cp0_usable | modes[i]);
        model_add(MODEL_LOADS, loads);
    }
    SET_STATUS(status);
}

static inline void check_mode_filters(void)
{
    static const struct {
        const char *event;
        uint32_t loads;
    } cases[] = {{"loads", 1111000},
                 {"loads:k", 11000},
                 {"loads:h", 100000},
                 {"loads:u", 1000000},
                 {"loads:uk", 1011000}};

    for (unsigned i = 0; i < sizeof cases / sizeof *cases; i++) {
        start(cases[i].event);
        CYCLET_BEGIN("modes");
        load_in_each_mode();
        CYCLET_END("modes");
        CHECK_WITHIN(check_get("modes", "loads").total, cases[i].loads, cases[i].loads + 99);
    }
}
#endif
#endif

#endif
