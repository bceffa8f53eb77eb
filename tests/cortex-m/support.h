/* What the Cortex-M tests share. The addresses are from CMSIS, not from the port. */
#ifndef SUPPORT_H
#define SUPPORT_H

#include <cyclet/counters.h>
#include <string.h>

#include "check.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define SYST_CSR REGISTER(0xe000e010U)
#define SYST_RVR REGISTER(0xe000e014U)
#define SYST_CVR REGISTER(0xe000e018U)
#define NVIC_ISER REGISTER(0xe000e100U)
#define NVIC_ISPR REGISTER(0xe000e200U)
#define SCB_ICSR REGISTER(0xe000ed04U)
#define SCB_SHPR3 REGISTER(0xe000ed20U)
#define SCB_DFSR REGISTER(0xe000ed30U)
#define DCB_DEMCR REGISTER(0xe000edfcU)
#define DWT_CTRL REGISTER(0xe0001000U)
#define DWT_CYCCNT REGISTER(0xe0001004U)

#define RUNNING 1U
#define INTERRUPTING 2U
#define ON_CORE_CLOCK 4U
#define COUNTFLAG (1U << 16)
#define PENDSTCLR (1U << 25)
#define PENDSTSET (1U << 26)
#define MON_EN (1U << 16)
#define TRCENA (1U << 24)

#define MASK() __asm__ __volatile__("cpsid i" ::: "memory")
#define UNMASK() __asm__ __volatile__("cpsie i\n\tisb" ::: "memory")
#define SLEEP() __asm__ __volatile__("dsb\n\twfi" ::: "memory")

#define APART __attribute__((noinline))

static uint64_t memory[2048];

static inline void start(const char *events)
{
    CHECK_EQUAL(cyclet_start(events, memory, sizeof memory), 0);
}

static inline bool source_is(const char *source)
{
    struct cyclet_info info;

    return cyclet_get_info(&info) == 0 && strcmp(info.source, source) == 0;
}

static inline bool is_unavailable(const char *region, const char *event)
{
    struct cyclet_stats stats;

    (void)cyclet_get(region, event, &stats);
    return (stats.flags & CYCLET_FLAG_UNAVAILABLE) && !stats.samples;
}

/* As CMSIS's SysTick_Config does, at the lowest priority. */
static inline void set_systick(uint32_t reload, uint32_t control)
{
    SYST_CSR = 0;
    SCB_ICSR = PENDSTCLR;
    SCB_SHPR3 |= 0xffU << 24;
    SYST_RVR = reload;
    SYST_CVR = 0;
    SYST_CSR = control;
}

#define CHECK_TOTAL(region, event, low, high, expected_flags) \
    do { \
        struct cyclet_stats stats_ = check_get(region, event); \
        CHECK_WITHIN(stats_.total, low, high); \
        CHECK_EQUAL(stats_.flags, expected_flags); \
    } while (0)

#endif
