/* Setting up the MIPS32 counters, and judging whether one may have wrapped. */
#include <cyclet/port.h>

#include "../common/mips_mode.h"
#include "../common/moves.h"

#define UNIT ((1U << CYCLET_MIPS_UNIT_COUNTERS) - 1)

/* A control register. The counter runs while it has a mode bit. */
#define IN_EXCEPTION 0x01U
#define IN_KERNEL 0x02U
#define IN_SUPERVISOR 0x04U
#define IN_USER 0x08U
#define EVERYWHERE 0x0fU
#define INTERRUPTS 0x10U
#define EVENT_SHIFT 5
#define EVENT_OF(control) ((control) >> EVENT_SHIFT & 0x3ff)
#define OF_VPE(id) (1U << 20 | (id) << 16) /* this and the next are the 34K's filters */
#define OF_THREAD(id) (2U << 20 | (id) << 22)
#define WRITABLE 0x3fffffffU
#define ANOTHER_FOLLOWS (UINT32_C(1) << 31)

#define REQUEST (UINT32_C(1) << 31) /* of a count: with INTERRUPTS, this bit is the request */
#define CONFIG1_HAS_COUNTERS 0x10U
#define CYCLES 0U
#define KILLED_FETCH_SLOTS 9U

/* Steps by which Cause.TI and a read of Count may be out of step. */
#define TIMER_SLACK 256U

/* Cycles for which an interrupt may wait, and not be thought held off. */
#define LATENCY (UINT32_C(1) << 24)

#define WRITE(select, value) \
    __asm__ __volatile__("mtc0 %0, $25, %1\nehb" : : "r"(value), "i"((select)&7) : "memory")

static uint32_t read_control(unsigned counter)
{
    uint32_t control = 0;

#define STEP(n) CYCLET_CP0_READ_(control, 25, 2 * (n)&7)
    CYCLET_EACH_COUNTER(1U << counter & UNIT, STEP);
#undef STEP
    return control;
}

static void write_control(unsigned counter, uint32_t control)
{
#define STEP(n) WRITE(2 * (n), control)
    CYCLET_EACH_COUNTER(1U << counter & UNIT, STEP);
#undef STEP
}

static uint32_t read_count(unsigned counter)
{
    return (uint32_t)cyclet_port_peek(counter);
}

static void write_count(unsigned counter, uint32_t count)
{
#define STEP(n) WRITE(2 * (n) + 1, count)
    CYCLET_EACH_COUNTER(1U << counter & UNIT, STEP);
#undef STEP
}

/* By PRId's company and processor fields. Source: Linux 6.1, asm/cpu.h. */
static const struct cyclet_cpu *identify(void)
{
    uint32_t id;

    CYCLET_CP0_READ_(id, 15, 0);
    switch (id >> 8 & 0xffff) {
    case 0x0197:
    case 0x019a:
        return &cyclet_cpu_mips74k;
    case 0x0193:
    case 0x0196:
        return &cyclet_cpu_mips24k;
    case 0x0195:
    case 0x0199:
        return &cyclet_cpu_mips34k;
    default:
        return &cyclet_cpu_mips32;
    }
}

/* A stopped counter is tried on cycles and put back. One that runs is someone's, and is believed.
 */
static bool counts(unsigned counter)
{
    uint32_t control = read_control(counter) & ~ANOTHER_FOLLOWS;
    uint32_t count = read_count(counter);

    if (control & EVERYWHERE)
        return true;
    write_control(counter, CYCLES << EVENT_SHIFT | EVERYWHERE);
    bool moved = cyclet_moves(counter);
    write_control(counter, 0);
    write_count(counter, count);
    write_control(counter, control);
    return moved;
}

static uint32_t find_counters(struct cyclet_port *port)
{
    uint32_t config1;
    uint32_t found = 0;

    CYCLET_CP0_READ_(config1, 16, 1);
    for (unsigned n = 0; (config1 & CONFIG1_HAS_COUNTERS) && n < CYCLET_MIPS_UNIT_COUNTERS; n++) {
        /* An unknown core has no event that is sure to count. */
        if (port->cpu == &cyclet_cpu_mips32 || (port->moving >> n & 1) || counts(n))
            found |= 1U << n;
        if (!(read_control(n) & ANOTHER_FOLLOWS))
            break;
    }
    port->moving |= found;
    return found;
}

void cyclet_port_open(struct cyclet_port *port, struct cyclet_unit *unit)
{
    unit->cpu = port->cpu = identify();
    __asm__ __volatile__("rdhwr %0, $3" : "=r"(port->cycles_per_step));
    unit->interrupts = unit->present = find_counters(port);
    unit->source = unit->present ? "performance counters" : "Count";
    unit->missing = unit->present ? NULL : "this core has no performance counter that counts";
    unit->shared = CYCLET_MIPS_COUNT;
    if ((!unit->present || (unit->cpu->counters & CYCLET_MIPS_COUNT)) &&
        cyclet_moves(CYCLET_MIPS_UNIT_COUNTERS))
        unit->present |= CYCLET_MIPS_COUNT;

    for (unsigned n = 0; n < CYCLET_MIPS_UNIT_COUNTERS; n++)
        if (port->controls[n] & INTERRUPTS)
            unit->widths[n] = 31;
    unit->widths[CYCLET_MIPS_UNIT_COUNTERS] = 32;
    for (uint32_t cycles = port->cycles_per_step; cycles > 1; cycles >>= 1)
        unit->widths[CYCLET_MIPS_UNIT_COUNTERS]++;
}

const char *cyclet_port_check(struct cyclet_port *port, uint32_t code, unsigned options,
                              uint32_t *counters)
{
    (void)port, (void)options;
    return *counters == CYCLET_MIPS_COUNT && code != CYCLES ? "Count has only cycles" : NULL;
}

unsigned cyclet_port_mode(struct cyclet_port *port, unsigned counter)
{
    (void)port, (void)counter;
    return cyclet_mips_mode();
}

/* Whether a 34K or 1004K counts the event for the core as a whole, whatever the filter says.
 * Source: IS_RANGE_P_34K_EVENT and IS_RANGE_P_1004K_EVENT in Linux's perf_event_mipsxx.c. */
static bool is_core_wide(unsigned counter, uint32_t code)
{
    bool own = counter & 1 ? code == 46 || code == 48 : code == 18 || code == 44;

    return own || code == CYCLES || code == 21 || code == 22 || code == 25 || code == 36 ||
           code == 39 || (code >= 50 && code <= 67);
}

/* For the calling thread, which TCBind names. One event is known only for a whole VPE. */
static uint32_t thread_filter(unsigned counter, uint32_t code)
{
    uint32_t bind;

    CYCLET_CP0_READ_(bind, 2, 2);
    if (is_core_wide(counter, code))
        return 0;
    return code == 47 && !(counter & 1) ? OF_VPE(bind & 0xf) : OF_THREAD(bind >> 21 & 0xff);
}

/* MVPControl.EVP lets other VPEs run, and VPEControl.TE this VPE's other threads. */
static bool other_threads_may_run(void)
{
    uint32_t core, vpe;

    CYCLET_CP0_READ_(core, 0, 1);
    CYCLET_CP0_READ_(vpe, 1, 1);
    return (core & 1) || (vpe >> 15 & 1);
}

void cyclet_port_program(struct cyclet_port *port, unsigned counter, uint32_t code,
                         unsigned options)
{
    uint32_t modes = (options & CYCLET_USER ? IN_USER : 0) |
                     (options & CYCLET_KERNEL ? IN_KERNEL | IN_EXCEPTION : 0) |
                     (options & CYCLET_HYPERVISOR ? IN_SUPERVISOR : 0);
    bool interrupts = CYCLET_MIPS_INTERRUPT || (options & CYCLET_INTERRUPT);

    port->sampling &= ~(1U << counter);
    if (options & CYCLET_PORT_SAMPLING)
        port->sampling |= 1U << counter;
    if (counter >= CYCLET_MIPS_UNIT_COUNTERS)
        return;
    port->controls[counter] =
        code << EVENT_SHIFT | (interrupts ? INTERRUPTS : 0) | (modes ? modes : EVERYWHERE);
    port->threaded &= ~(1U << counter);
    if (port->cpu != &cyclet_cpu_mips34k)
        return;
    port->controls[counter] |= thread_filter(counter, code);
    if (CYCLET_CORES > 1 || (code != CYCLES && is_core_wide(counter, code)))
        port->threaded |= 1U << counter;
}

void cyclet_port_start(struct cyclet_port *port, uint32_t set)
{
#define STEP(n) WRITE(2 * (n), port->controls[(n) % CYCLET_MIPS_UNIT_COUNTERS])
    CYCLET_EACH_COUNTER(set & UNIT, STEP);
#undef STEP
}

void cyclet_port_stop(struct cyclet_port *port, uint32_t set)
{
    port->threaded &= ~set;
#define STEP(n) WRITE(2 * (n), 0)
    CYCLET_EACH_COUNTER(set & UNIT, STEP);
#undef STEP
}

uint64_t cyclet_port_read(struct cyclet_port *port, unsigned counter)
{
    if (counter < CYCLET_MIPS_UNIT_COUNTERS)
        return port->carried[counter] + read_count(counter);
    return (uint64_t)read_count(counter) * port->cycles_per_step;
}

void cyclet_port_write(struct cyclet_port *port, unsigned counter, uint64_t value)
{
    port->carried[counter] = 0;
    write_count(counter, (uint32_t)value);
}

/* There is no flag to acknowledge: the request drops when bit 31 does. */
void cyclet_port_poll(struct cyclet_port *port, bool measuring)
{
    (void)measuring;
    for (unsigned n = 0; n < CYCLET_MIPS_UNIT_COUNTERS; n++) {
        if (!(port->controls[n] & INTERRUPTS) || (port->sampling >> n & 1) ||
            !(read_count(n) & REQUEST))
            continue;
        uint32_t control = read_control(n) & ~ANOTHER_FOLLOWS;

        write_control(n, 0);
        write_count(n, read_count(n) - REQUEST);
        port->carried[n] += REQUEST;
        write_control(n, control);
    }
}

/* If the timer fired although Compare lies outside the steps seen, Count has gone right round. */
static bool count_lapped(const struct cyclet_port *port)
{
    uint32_t compare;

    CYCLET_CP0_READ_(compare, 11, 0);
    return port->fired &&
           port->count + TIMER_SLACK - compare > (uint64_t)port->steps + 2 * (uint64_t)TIMER_SLACK;
}

/* The 74K retires two instructions in a cycle and fetches four; the 24K and 34K do one. */
static uint32_t most_in_a_cycle(const struct cyclet_port *port, uint32_t code)
{
    if (code == CYCLES || port->cpu == &cyclet_cpu_mips24k || port->cpu == &cyclet_cpu_mips34k)
        return 1;
    return code == KILLED_FETCH_SLOTS ? 4 : 2;
}

/* The timer's line is enabled, yet its request has waited for long: so would a counter's. */
static bool timer_was_held_off(const struct cyclet_port *port, bool lapped)
{
    uint32_t compare, status, lines;

    CYCLET_CP0_READ_(compare, 11, 0);
    CYCLET_CP0_READ_(status, 12, 0);
    CYCLET_CP0_READ_(lines, 12, 1); /* IntCtl, whose top three bits name the timer's */
    return port->fired && (status >> (8 + (lines >> 29)) & 1) &&
           (lapped || port->count + TIMER_SLACK - compare > LATENCY);
}

/* A counter of all cycles asks for a poll once in 2^31 of them. */
static bool poll_was_missed(const struct cyclet_port *port, bool lapped)
{
    const uint32_t asking = CYCLES << EVENT_SHIFT | INTERRUPTS | EVERYWHERE;

    if (timer_was_held_off(port, lapped))
        return true;
    if (!lapped && (uint64_t)port->steps * port->cycles_per_step <= REQUEST + LATENCY)
        return false;
    for (unsigned n = 0; n < CYCLET_MIPS_UNIT_COUNTERS; n++)
        if (port->controls[n] == asking && (read_control(n) & EVERYWHERE))
            return true;
    return false;
}

uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter, uint64_t *count)
{
    bool lapped = count_lapped(port);

    if (counter >= CYCLET_MIPS_UNIT_COUNTERS) {
        /* The reading has only the low 32 bits of the cycles. The steps, which were read a moment
         * apart, give the rest. */
        uint64_t cycles = (uint64_t)port->steps * port->cycles_per_step;
        struct cyclet_reading timer = {port->count, port->count - port->steps};

        *count = cycles + (uint64_t)(int32_t)(uint32_t)(*count - cycles);
        if (lapped)
            return CYCLET_FLAG_WRAPPED;
        return cyclet_seems_to_go_back(&timer) ? CYCLET_CAUSE_WENT_BACK : 0;
    }

    uint32_t code = EVENT_OF(port->controls[counter]);
    uint32_t most_in_a_step = most_in_a_cycle(port, code) * port->cycles_per_step;
    uint64_t most = (uint64_t)port->steps * most_in_a_step + most_in_a_step;

    /* A Count that stands still is no witness. */
    if (!lapped && port->steps && *count > most + CYCLET_MIPS_SLACK)
        return cyclet_verdict_on_write(&port->readings[counter]);

    /* A 34K's VPEs share the counters, so another may have taken this one. */
    if ((read_control(counter) & WRITABLE) != port->controls[counter])
        return CYCLET_FLAG_STOPPED;

    uint32_t doubt = (port->threaded >> counter & 1) && code != CYCLES &&
                             is_core_wide(counter, code) && other_threads_may_run()
                         ? CYCLET_FLAG_DOUBTFUL
                         : 0;

    /* A counter that interrupts can wrap only while masked, which cycles or the timer give away. */
    if (CYCLET_MIPS_INTERRUPT && code != CYCLES && !poll_was_missed(port, lapped))
        return doubt;
    return doubt | (lapped || most > *count + UINT32_MAX ? CYCLET_FLAG_WRAPPED : 0);
}
