/* Setting up the PMU of a Cortex-A or R. Register facts: Linux 6.1, perf_event_v7.c and arm64's
 * perf_event.c. */
#include <cyclet/port.h>

#include "../common/moves.h"

CYCLET_NO_FLOATS_BEGIN

#define PMCR_ENABLE 0x01U
#define PMCR_EVERY_64TH 0x08U
#define PMCR_LONG_CYCLES 0x40U
#define PMCR_LONG_EVENTS 0x80U
#define PMCR_COUNTERS(pmcr) ((pmcr) >> 11 & 31)

#define NOT_EL1 (UINT32_C(1) << 31)
#define NOT_EL0 (UINT32_C(1) << 30)
#define WITH_EL2 (UINT32_C(1) << 27)
#define MODES (CYCLET_USER | CYCLET_KERNEL | CYCLET_HYPERVISOR)

#define CPSR_MODE 0x1fU
#define CPSR_USER 0x10U
#define CPSR_HYP 0x1aU

#define SW_INCR 0x00
#define INST_RETIRED 0x08
#define LAST_OF_VERSION_1 0x12
#define COMMON_EVENTS 0x40

/* From here a counter may wrap between a gate's last read and its clearing of the flags. */
#define NEAR_THE_TOP 0xffff0000U

#define CORTEX_A9 0xc09

/* Version 2 brought mode filters and PMCEID. Event numbers have 8 bits, then 10 in version 3, and
 * 16 from 3.1 on. Source for the 10: kvm_pmu_event_mask in Linux. */
enum {
    NO_PMU,
    VERSION_1,
    VERSION_2,
    VERSION_3,
    VERSION_3_1
};

#ifdef __aarch64__

static uint8_t find_version(void)
{
    uintptr_t field = CYCLET_ARM_READ(CYCLET_DFR0) >> 8 & 15;

    if (!field || field == 15)
        return NO_PMU;
    return field == 1 ? VERSION_3 : VERSION_3_1;
}

static const struct cyclet_cpu *find_cpu(void)
{
    return &cyclet_cpu_cortex_a;
}

#else

/* The part number of a core that Arm designed, or 0. */
static uint32_t part(void)
{
    uint32_t midr = CYCLET_ARM_READ(CYCLET_MIDR);

    return midr >> 24 == 0x41 ? midr >> 4 & 0xfff : 0;
}

static uint8_t find_version(void)
{
    uint32_t field = CYCLET_ARM_READ(CYCLET_DFR0) >> 24 & 15;

    if (field == 15)
        return NO_PMU;
    if (field)
        return field < VERSION_3_1 ? (uint8_t)field : VERSION_3_1;
    /* The first Armv7 cores are older than the field: A8, A9, R4, R5, R7 and R8. */
    switch (part()) {
    case 0xc08:
    case CORTEX_A9:
    case 0xc14:
    case 0xc15:
    case 0xc17:
    case 0xc18:
        return VERSION_1;
    default:
        return NO_PMU;
    }
}

static const struct cyclet_cpu *find_cpu(void)
{
    return part() == CORTEX_A9 ? &cyclet_cpu_cortex_a9 : &cyclet_cpu_cortex_a;
}

#endif

static uint32_t filter_of(const struct cyclet_port *port, unsigned options)
{
    unsigned modes = options & MODES ? options & MODES : MODES;

    if (port->version < VERSION_2)
        return 0;
    return (modes & CYCLET_USER ? 0 : NOT_EL0) | (modes & CYCLET_KERNEL ? 0 : NOT_EL1) |
           (modes & CYCLET_HYPERVISOR ? WITH_EL2 : 0);
}

static bool running(unsigned counter)
{
    return CYCLET_ARM_READ(CYCLET_PMCNTENSET) & cyclet_arm_bits(1U << counter);
}

/* A filter is lifted for the trial, as it may leave out this very mode. */
static bool cycles_move(struct cyclet_port *port)
{
    uintptr_t filter = 0;

    if (port->version >= VERSION_2) {
        cyclet_arm_select(0);
        filter = CYCLET_ARM_READ(CYCLET_PMXEVTYPER);
        CYCLET_ARM_WRITE(CYCLET_PMXEVTYPER, filter_of(port, 0));
    }
    cyclet_port_start(port, CYCLET_CORTEX_A_CLOCK);

    bool moved = cyclet_moves(0);
    if (port->version >= VERSION_2)
        CYCLET_ARM_WRITE(CYCLET_PMXEVTYPER, filter);
    return moved;
}

/* In Secure state the event counters stand still unless firmware allows them. The first is tried
 * and put back; if it is running, it is someone's and is taken on trust. */
static bool events_count(struct cyclet_port *port)
{
    if (running(1))
        return true;
    cyclet_arm_select(1);

    uintptr_t event = CYCLET_ARM_READ(CYCLET_PMXEVTYPER);
    uintptr_t count = CYCLET_ARM_READ(CYCLET_PMXEVCNTR);

    CYCLET_ARM_WRITE(CYCLET_PMXEVTYPER, filter_of(port, 0) | SW_INCR);
    CYCLET_ARM_WRITE(CYCLET_PMXEVCNTR, 0);
    cyclet_port_start(port, 1U << 1);
    CYCLET_ARM_WRITE(CYCLET_PMSWINC, 1);
    cyclet_synchronize();
    cyclet_port_stop(port, 1U << 1);

    bool counted = CYCLET_ARM_READ(CYCLET_PMXEVCNTR);
    CYCLET_ARM_WRITE(CYCLET_PMXEVTYPER, event);
    CYCLET_ARM_WRITE(CYCLET_PMXEVCNTR, count);
    return counted;
}

void cyclet_port_open(struct cyclet_port *port, struct cyclet_unit *unit)
{
    unit->cpu = find_cpu();
    unit->source = "none";
    unit->missing = "this core has no standard PMU";
    port->version = find_version();
    if (port->version == NO_PMU)
        return;

    /* Each flag is to come where the part of its counter that is used wraps. */
    uintptr_t control = CYCLET_ARM_READ(CYCLET_PMCR);
    control &= ~(uintptr_t)(PMCR_EVERY_64TH | PMCR_LONG_CYCLES | PMCR_LONG_EVENTS);
    if (!(CYCLET_ARM_NARROW & CYCLET_CORTEX_A_CLOCK)) {
        control |= PMCR_LONG_CYCLES;
        unit->widths[0] = 64;
    }
    CYCLET_ARM_WRITE(CYCLET_PMCR, control | PMCR_ENABLE);

    uintptr_t events = PMCR_COUNTERS(control);
    if (events > CYCLET_CORTEX_A_EVENT_COUNTERS)
        events = CYCLET_CORTEX_A_EVENT_COUNTERS;
    if (events && events_count(port))
        unit->present = (UINT32_C(2) << events) - 2;
    if (cycles_move(port))
        unit->present |= unit->shared = CYCLET_CORTEX_A_CLOCK;
    unit->interrupts = unit->present;
    unit->source = "PMU";
    unit->missing = "its counter is missing, or stands still in this security state";
}

/* CYCLET_CORTEX_A_PMCEID stands in for the two registers where they trap, as on QEMU's Armv7. */
static bool listed(uint32_t code)
{
#ifdef CYCLET_CORTEX_A_PMCEID
    return (uint64_t)(CYCLET_CORTEX_A_PMCEID) >> code & 1;
#else
    return code < 32 ? CYCLET_ARM_READ(CYCLET_PMCEID0) >> code & 1
                     : CYCLET_ARM_READ(CYCLET_PMCEID1) >> (code - 32) & 1;
#endif
}

const char *cyclet_port_check(struct cyclet_port *port, uint32_t code, unsigned options,
                              uint32_t *counters)
{
    if ((options & MODES) && port->version < VERSION_2)
        return "this PMU has no mode filters";
    if (code > UINT8_MAX && port->version < VERSION_3)
        return "this PMU takes codes of 8 bits";
    if (code >> 10 && port->version < VERSION_3_1)
        return "this PMU takes codes of 10 bits";
    if (code == INST_RETIRED && find_cpu() != &cyclet_cpu_cortex_a)
        return "the A9 does not count it";
    if (code >= COMMON_EVENTS || *counters == CYCLET_CORTEX_A_CLOCK)
        return NULL;
    if (port->version < VERSION_2)
        return code <= LAST_OF_VERSION_1 ? NULL : "this PMU is older than the event";
    return listed(code) ? NULL : "PMCEID says that this core does not count it";
}

void cyclet_port_program(struct cyclet_port *port, unsigned counter, uint32_t code,
                         unsigned options)
{
    uint32_t set = UINT32_C(1) << counter;

    if (counter || port->version >= VERSION_2) {
        cyclet_arm_select(counter);
        CYCLET_ARM_WRITE(CYCLET_PMXEVTYPER, filter_of(port, options) | (counter ? code : 0));
    }
    CYCLET_ARM_WRITE(CYCLET_PMOVSR, cyclet_arm_bits(set));
    if (options & CYCLET_INTERRUPT)
        CYCLET_ARM_WRITE(CYCLET_PMINTENSET, cyclet_arm_bits(set));
    else
        CYCLET_ARM_WRITE(CYCLET_PMINTENCLR, cyclet_arm_bits(set));
    cyclet_synchronize();
}

#ifdef __aarch64__
/* EL0 cannot read CurrentEL, so the counter is asked first: told to leave out EL0, does it move? */
unsigned cyclet_port_mode(struct cyclet_port *port, unsigned counter)
{
    uintptr_t level;

    cyclet_arm_select(counter);

    uintptr_t type = CYCLET_ARM_READ(CYCLET_PMXEVTYPER);
    CYCLET_ARM_WRITE(CYCLET_PMXEVTYPER, filter_of(port, MODES & ~CYCLET_USER) | SW_INCR);
    cyclet_synchronize();

    uintptr_t before = cyclet_port_peek(counter);
    CYCLET_ARM_WRITE(CYCLET_PMSWINC, (UINT32_C(1) << counter) >> 1);
    cyclet_synchronize();

    bool privileged = cyclet_port_peek(counter) != before;
    CYCLET_ARM_WRITE(CYCLET_PMXEVTYPER, type);
    cyclet_synchronize();
    if (!privileged)
        return CYCLET_USER;
    __asm__ __volatile__("mrs %0, CurrentEL" : "=r"(level));
    return level >> 2 == 2 ? CYCLET_HYPERVISOR : CYCLET_KERNEL;
}
#else
unsigned cyclet_port_mode(struct cyclet_port *port, unsigned counter)
{
    uint32_t status;

    (void)port, (void)counter;
    __asm__ __volatile__("mrs %0, cpsr" : "=r"(status));
    if ((status & CPSR_MODE) == CPSR_USER)
        return CYCLET_USER;
    return (status & CPSR_MODE) == CPSR_HYP ? CYCLET_HYPERVISOR : CYCLET_KERNEL;
}
#endif

void cyclet_port_start(struct cyclet_port *port, uint32_t set)
{
    (void)port;
    CYCLET_ARM_WRITE(CYCLET_PMCNTENSET, cyclet_arm_bits(set));
    cyclet_synchronize();
}

void cyclet_port_stop(struct cyclet_port *port, uint32_t set)
{
    (void)port;
    CYCLET_ARM_WRITE(CYCLET_PMCNTENCLR, cyclet_arm_bits(set));
    cyclet_synchronize();
}

uint64_t cyclet_port_read(struct cyclet_port *port, unsigned counter)
{
    (void)port;
    return cyclet_port_peek(counter);
}

/* The cycle counter is shared, and is written only to sample. */
void cyclet_port_write(struct cyclet_port *port, unsigned counter, uint64_t value)
{
    (void)port;
    if (counter) {
        cyclet_arm_select(counter);
        CYCLET_ARM_WRITE(CYCLET_PMXEVCNTR, value);
    } else {
#ifdef __aarch64__
        port->cycles += value - cyclet_port_peek(0);
#endif
        CYCLET_ARM_WRITE(CYCLET_PMCCNTR, value);
    }
    cyclet_synchronize();
}

uint32_t cyclet_arm_take_flags(struct cyclet_port *port, uint32_t set)
{
    uint32_t flags = (uint32_t)CYCLET_ARM_READ(CYCLET_PMOVSR) & cyclet_arm_bits(set);
    uint32_t overflowed = flags << 1 | flags >> 31;

    CYCLET_ARM_WRITE(CYCLET_PMOVSR, flags);
    port->went_back = 0;
    for (unsigned counter = 0; counter < CYCLET_PORT_COUNTERS; counter++) {
        const struct cyclet_reading *reading = &port->readings[counter];
        uint32_t bit = set & UINT32_C(1) << counter;

        if ((overflowed & bit) && cyclet_port_peek(counter) < reading->first)
            overflowed &= ~bit;
        if (!(overflowed & bit) && reading->first < reading->last && reading->last < NEAR_THE_TOP)
            port->went_back |= bit;
    }
    return overflowed | port->went_back;
}

CYCLET_NO_FLOATS_END
