/* The private peripheral bus: the NVIC and system control block, and the way to the other blocks.
 * Source: CMSIS (core_cm55.h, core_cm7.h). */
#include "control.h"
#include "cortex_m.h"
#include "memory.h"

#include <inttypes.h>

#define BUS_BASE 0xE0000000u

enum {
    BUS_BYTES = 0x100000,
    BLOCK_BYTES = 0x1000,
    DWT = 0x1000,
    PMU = 0x3000,
    SYSTICK = 0xE010,
    SYSTICK_BYTES = 0x10,
    ICTR = 0xE004,
    ISER = 0xE100,
    ICER = 0xE180,
    ISPR = 0xE200,
    ICPR = 0xE280,
    IABR = 0xE300,
    IPR = 0xE400,
    CPUID = 0xED00,
    ICSR = 0xED04,
    VTOR = 0xED08,
    AIRCR = 0xED0C,
    SCR = 0xED10,
    CCR = 0xED14,
    SHPR = 0xED18, /* starts with exception 4 */
    SHCSR = 0xED24,
    DFSR = 0xED30,
    CPACR = 0xED88,
    DHCSR = 0xEDF0,
    DEMCR = 0xEDFC,
    FPCCR = 0xEF34,
    MVFR1 = 0xEF44
};

enum {
    DFSR_PMU = BIT(5),
    DEMCR_MON_EN = BIT(16),
    DEMCR_MON_PEND = BIT(17),
    DEMCR_SDME = BIT(20),
    DEMCR_TRCENA = BIT(24)
};

static uint32_t demcr, dfsr;

bool system_trace_enabled(void)
{
    return demcr & DEMCR_TRCENA;
}

void system_pmu_overflow(void)
{
    if (!(demcr & DEMCR_MON_EN))
        return;
    dfsr |= DFSR_PMU;
    control.pending |= VECTOR_BIT(EXCEPTION_DEBUG_MONITOR);
}

static uint32_t bit_for(uint64_t set, unsigned number, unsigned position)
{
    return set & VECTOR_BIT(number) ? BIT(position) : 0;
}

static void pend_if(uint32_t set, uint32_t clear, unsigned number)
{
    if (clear)
        control.pending &= ~VECTOR_BIT(number);
    if (set)
        control.pending |= VECTOR_BIT(number);
}

static uint32_t interrupt_state(void)
{
    bool returns_to_base = !(exceptions.active & (exceptions.active - 1));

    return exceptions.current | (returns_to_base ? BIT(11) : 0) | exception_next() << 12 |
           (control.pending >> MODEL_IRQ_0 ? BIT(22) : 0) |
           bit_for(control.pending, MODEL_SYSTICK, 26) |
           bit_for(control.pending, MODEL_PENDSV, 28) | bit_for(control.pending, EXCEPTION_NMI, 31);
}

static uint32_t handler_state(void)
{
    return bit_for(exceptions.active, MODEL_SVC, 7) |
           bit_for(exceptions.active, EXCEPTION_DEBUG_MONITOR, 8) |
           bit_for(exceptions.active, MODEL_PENDSV, 10) |
           bit_for(exceptions.active, MODEL_SYSTICK, 11) | bit_for(control.pending, MODEL_SVC, 15);
}

static uint32_t cpu_id(void)
{
    if (machine.chip == MODEL_M7)
        return 0x411FC272;
    return machine.chip == MODEL_M55 ? 0x410FD221 : 0x410FD231;
}

/* Registers that start-up code likes to set, and that change nothing here. */
static uint32_t *plain_register(uint32_t offset)
{
    static uint32_t scr, ccr, cpacr;
    static uint32_t fpccr = 0xC0000000, mvfr1; /* ASPEN and LSPEN are set; there is no MVE */

    if (offset == FPCCR || offset == MVFR1)
        return offset == FPCCR ? &fpccr : &mvfr1;
    if (offset != SCR && offset != CCR && offset != CPACR)
        machine_fail("system register 0x%08" PRIx32 " is not modelled", BUS_BASE + offset);
    return offset == SCR ? &scr : offset == CCR ? &ccr : &cpacr;
}

static uint32_t read_register(uint32_t offset)
{
    switch (offset) {
    case ISER:
    case ICER:
        return (uint32_t)(exceptions.enabled >> MODEL_IRQ_0);
    case ISPR:
    case ICPR:
        return (uint32_t)(control.pending >> MODEL_IRQ_0);
    case IABR:
        return (uint32_t)(exceptions.active >> MODEL_IRQ_0);
    case CPUID:
        return cpu_id();
    case ICSR:
        return interrupt_state();
    case VTOR:
        return exceptions.vector_table;
    case AIRCR:
        return 0xFA050000;
    case SHCSR:
        return handler_state();
    case DFSR:
        return dfsr;
    case ICTR:  /* 32 lines */
    case DHCSR: /* no debugger */
        return 0;
    case DEMCR:
        return demcr | bit_for(control.pending, EXCEPTION_DEBUG_MONITOR, 17) |
               (machine.chip == MODEL_M7 ? 0 : DEMCR_SDME);
    default:
        return *plain_register(offset);
    }
}

static void write_register(uint32_t offset, uint32_t value)
{
    uint64_t lines = (uint64_t)value << MODEL_IRQ_0;

    switch (offset) {
    case ISER:
        exceptions.enabled |= lines;
        break;
    case ICER:
        exceptions.enabled &= ~lines;
        break;
    case ISPR:
        control.pending |= lines;
        break;
    case ICPR:
        control.pending &= ~lines;
        break;
    case ICSR:
        pend_if(value & BIT(26), value & BIT(25), MODEL_SYSTICK);
        pend_if(value & BIT(28), value & BIT(27), MODEL_PENDSV);
        pend_if(value & BIT(31), 0, EXCEPTION_NMI);
        break;
    case VTOR:
        exceptions.vector_table = value & ~0x7Fu;
        break;
    case SHCSR: /* enables faults, all of which end the run */
        break;
    case DFSR:
        dfsr &= ~value;
        break;
    case DEMCR:
        demcr = value & ~(uint32_t)(DEMCR_MON_PEND | DEMCR_SDME);
        pend_if(value & DEMCR_MON_PEND, 1, EXCEPTION_DEBUG_MONITOR);
        break;
    default:
        *plain_register(offset) = value;
    }
}

/* Checks an access. Priorities are the only registers with bytes, and for those it gives them. */
static uint8_t *begin_access(uint32_t offset, unsigned size)
{
    if (!exception_privileged())
        machine_fail("0x%08" PRIx32 " is accessed without privilege", BUS_BASE + offset);
    machine_settle();
    if (offset >= IPR && offset + size <= IPR + MODEL_VECTORS - MODEL_IRQ_0)
        return &exceptions.priority[MODEL_IRQ_0 + offset - IPR];
    if (offset >= SHPR && offset + size <= SHCSR)
        return &exceptions.priority[4 + offset - SHPR];
    if (size != 4 || offset % 4)
        machine_fail("0x%08" PRIx32 " takes only 32-bit accesses, and this one has %u",
                     BUS_BASE + offset, 8 * size);
    return NULL;
}

static uint64_t on_read(uc_engine *uc, uint64_t address, unsigned size, void *user)
{
    uint32_t offset = (uint32_t)address, value = 0;
    const uint8_t *bytes = begin_access(offset, size);

    (void)uc, (void)user;
    if (bytes) {
        while (size--)
            value = value << 8 | bytes[size];
        return value;
    }
    if (offset - DWT < BLOCK_BYTES)
        return dwt_read(offset - DWT);
    if (offset - PMU < BLOCK_BYTES)
        return pmu_read(offset - PMU);
    if (offset - SYSTICK < SYSTICK_BYTES)
        return systick_read(offset - SYSTICK);
    return read_register(offset);
}

static void on_write(uc_engine *uc, uint64_t address, unsigned size, uint64_t written, void *user)
{
    uint32_t offset = (uint32_t)address, value = (uint32_t)written;
    uint8_t *bytes = begin_access(offset, size);

    (void)uc, (void)user;
    if (bytes) {
        for (unsigned i = 0; i < size; i++)
            bytes[i] = (uint8_t)(value >> 8 * i);
    } else if (offset - DWT < BLOCK_BYTES) {
        dwt_write(offset - DWT, value);
    } else if (offset - PMU < BLOCK_BYTES) {
        pmu_write(offset - PMU, value);
    } else if (offset - SYSTICK < SYSTICK_BYTES) {
        systick_write(offset - SYSTICK, value);
    } else {
        write_register(offset, value);
    }
}

void system_map(void)
{
    memory_add_device(BUS_BASE, BUS_BYTES, on_read, on_write);
}
