/* Choosing the best unit that really moves, and passing each call to the one that a counter is in.
 */
#include <cyclet/port.h>

CYCLET_NO_FLOATS_BEGIN

#define SYSTICK_CORE_CLOCK 4U

#if CYCLET_CORTEX_M_PMU
/* The PMU's addresses may be touched only on a core that is known to decode them. The part numbers,
 * in bits 15:4 of CPUID, are from Arm's cpus.json, but for the M52's, which is unconfirmed. */
static const struct cyclet_cpu *pmu_core(void)
{
    uint32_t cpuid = CYCLET_REGISTER(0xe000ed00U) & 0xff00fff0U;

    if (cpuid == 0x4100d220U)
        return &cyclet_cpu_cortex_m55;
    if (cpuid == 0x4100d230U)
        return &cyclet_cpu_cortex_m85;
    /* The M52 is Arm China's design, and may carry either company's code. */
    if (cpuid == 0x4100d240U || cpuid == 0x6300d240U)
        return &cyclet_cpu_cortex_m52;
    return NULL;
}
#endif

bool cyclet_open_counters(struct cyclet_port *port, struct cyclet_unit *unit)
{
#if CYCLET_CORTEX_M_DWT
    unit->cpu = &cyclet_cpu_cortex_m;
    unit->source = "DWT";
    unit->missing = "the DWT lacks its counter, or SysTick is not in use";
    unit->present = unit->shared = cyclet_dwt_open();
#else
    unit->cpu = &cyclet_cpu_cortex_m0;
#endif

#if CYCLET_CORTEX_M_PMU
    const struct cyclet_cpu *core = pmu_core();
    uint32_t pairs = core && unit->present ? cyclet_pmu_open(unit) : 0;

    if (pairs) {
        unit->source = "PMU";
        unit->present = CYCLET_PMU_CYCLES | pairs;
        unit->shared = CYCLET_PMU_CYCLES;
    }
    /* Without its PMU, a core keeps its own table only if that has all that it can count. */
    if (core && !(unit->present & CYCLET_DWT_BYTES))
        unit->cpu = core;
#endif
    if (unit->present)
        port->tick.signal = NULL;
    return unit->present;
}

void cyclet_port_open(struct cyclet_port *port, struct cyclet_unit *unit)
{
    if (cyclet_open_counters(port, unit))
        return;

    bool moves = cyclet_systick_open(&port->tick, port->readings);
    unit->present = unit->shared = moves ? CYCLET_SYSTICK : 0;
    unit->source = moves ? "SysTick" : "none";
    unit->missing = moves ? "only SysTick moves on this chip" : "not even SysTick moves";
    if (moves && !(port->tick.control & SYSTICK_CORE_CLOCK)) {
        unit->source = "SysTick, external clock";
#if CYCLET_CORTEX_M_PMU
        unit->cpu = &cyclet_cpu_cortex_m;
#endif
    }
}

const char *cyclet_port_check(struct cyclet_port *port, uint32_t code, unsigned options,
                              uint32_t *counters)
{
    (void)options;
    if (*counters != CYCLET_SYSTICK)
        return NULL;
    if (port->tick.control & SYSTICK_CORE_CLOCK)
        return code == CYCLET_CYCLES_CODE ? NULL : "SysTick counts cycles here";
    return code == CYCLET_CYCLES_CODE ? "SysTick is not on the core's clock: use systick-ticks"
                                      : NULL;
}

void cyclet_port_program(struct cyclet_port *port, unsigned counter, uint32_t code,
                         unsigned options)
{
    (void)options;
    if (!counter)
        port->tick.core_cycles = code == CYCLET_CYCLES_CODE;
#if CYCLET_CORTEX_M_PMU
    if (counter >= CYCLET_PMU_CYCLE_COUNTER)
        cyclet_pmu_program(&port->pmu, counter, code, options);
#endif
}

void cyclet_port_start(struct cyclet_port *port, uint32_t set)
{
    (void)port, (void)set;
#if CYCLET_CORTEX_M_DWT
    cyclet_dwt_start(set);
#endif
#if CYCLET_CORTEX_M_PMU
    cyclet_pmu_start(&port->pmu, set);
#endif
}

void cyclet_port_stop(struct cyclet_port *port, uint32_t set)
{
    (void)port, (void)set;
#if CYCLET_CORTEX_M_PMU
    port->pmu.started &= ~(3 * cyclet_pmu_lows(set));
    cyclet_pmu_stop(set);
#endif
}

uint64_t cyclet_port_read(struct cyclet_port *port, unsigned counter)
{
    return counter ? cyclet_port_peek(counter)
                   : cyclet_systick_count(&port->tick, port->readings) & 0xffffff;
}

/* All but the PMU's pairs are shared, and so are never written. */
void cyclet_port_write(struct cyclet_port *port, unsigned counter, uint64_t value)
{
    (void)port, (void)counter, (void)value;
#if CYCLET_CORTEX_M_PMU
    cyclet_pmu_write(counter, (uint32_t)value);
#endif
}

CYCLET_NO_FLOATS_END
