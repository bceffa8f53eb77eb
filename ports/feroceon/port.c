/* Setting up the Feroceon's and the PJ1's counters. */
#include <cyclet/port.h>

#include "../common/moves.h"

#define ENABLE 0x1U
#define CYCLES 0x3U
#define NO_EVENT 0x81U /* selector bit 7 is empty on every counter of both cores */
#define L2_RESERVED 0x201U
#define L2_LAST 0x1001U

/* c15, c14, which only the PJ1 is known to have. A flag is cleared by writing 1. */
#define INTERRUPT_ENABLES 0
#define OVERFLOW_FLAGS 1

#define WRITE(value, opc1, registers, opc2) \
    __asm__ __volatile__(CYCLET_IN_ARM_("mcr p15, %c1, %0, " registers ", %c2") \
                         : \
                         : "r"(value), "i"(opc1), "i"(opc2) \
                         : CYCLET_ARM_CLOBBERS_)
#define WRITE_CONTROL(n, value) WRITE(value, CYCLET_FEROCEON_OPC1_(n), "c15, c12", (n) % 4)
#define WRITE_HALF(n, high, value) \
    WRITE(value, CYCLET_FEROCEON_OPC1_(n), "c15, c13", (n) % 4 * 2 + (high))

static uint32_t read_control(unsigned counter)
{
    uint32_t control = 0;

#define STEP(n) CYCLET_CP15_READ_(control, CYCLET_FEROCEON_OPC1_(n), "c15, c12", (n) % 4)
    CYCLET_EACH_COUNTER(UINT32_C(1) << counter, STEP);
#undef STEP
    return control;
}

static void write_controls(uint32_t set, uint32_t control)
{
#define STEP(n) WRITE_CONTROL(n, control)
    CYCLET_EACH_COUNTER(set, STEP);
#undef STEP
}

static void clear_flags(uint32_t set)
{
    if (set)
        WRITE(set, 0, "c15, c14", OVERFLOW_FLAGS);
}

static uint32_t read_high(unsigned counter)
{
    uint32_t high = 0;

#define STEP(n) CYCLET_FEROCEON_HIGH_(high, n)
    CYCLET_EACH_COUNTER(UINT32_C(1) << counter, STEP);
#undef STEP
    return high;
}

/* Nothing latches the halves. */
uint64_t cyclet_port_read(struct cyclet_port *port, unsigned counter)
{
    uint32_t high, low;

    (void)port;
    do {
        high = read_high(counter);
        low = cyclet_port_peek(counter);
    } while (high != read_high(counter));
    return (uint64_t)high << 32 | low;
}

/* The counter is stopped meanwhile, so that one half cannot carry into the other. */
void cyclet_port_write(struct cyclet_port *port, unsigned counter, uint64_t value)
{
    uint32_t set = UINT32_C(1) << counter;
    uint32_t control = read_control(counter);

    write_controls(set, 0);
#define STEP(n) \
    WRITE_HALF(n, 0, (uint32_t)value); \
    WRITE_HALF(n, 1, (uint32_t)(value >> 32))
    CYCLET_EACH_COUNTER(set, STEP);
#undef STEP
    clear_flags(set & port->interrupting);
    write_controls(set, control);
}

/* A stopped counter is tried on cycles and put back. One that runs is someone's, and is believed.
 */
static bool counts(struct cyclet_port *port, unsigned counter)
{
    uint32_t set = UINT32_C(1) << counter;
    uint32_t control = read_control(counter);
    uint64_t count = cyclet_port_read(port, counter);

    if (control & ENABLE)
        return true;
    cyclet_port_write(port, counter, 0);
    write_controls(set, CYCLES);
    bool moved = cyclet_moves(counter);
    write_controls(set, control);
    cyclet_port_write(port, counter, count);
    return moved;
}

/* Other cores have other things at c15, so only the main ID may say that the counters are there.
 * Source of the IDs: Linux 6.1, proc-feroceon.S and proc-mohawk.S. */
static const struct cyclet_cpu *identify(void)
{
    uint32_t id;

#ifdef CYCLET_FEROCEON_MAIN_ID
    id = CYCLET_FEROCEON_MAIN_ID;
#else
    CYCLET_CP15_READ_(id, 0, "c0, c0", 0);
#endif
    if ((id & 0xfffffff0) == 0x56251310)
        return &cyclet_cpu_feroceon;
    return (id & 0xfffff000) == 0x56158000 ? &cyclet_cpu_pj1 : NULL;
}

void cyclet_port_open(struct cyclet_port *port, struct cyclet_unit *unit)
{
    const struct cyclet_cpu *cpu = identify();

    unit->cpu = cpu ? cpu : &cyclet_cpu_feroceon;
    unit->source = "performance counters";
    unit->missing = cpu ? "its counter does not count" : "the main ID is not Kirkwood's or a PJ1's";
    if (!cpu)
        return;
    for (unsigned counter = 0; CYCLET_FEROCEON_CORE >> counter; counter++)
        if (!(port->moving >> counter & 1) && counts(port, counter))
            port->moving |= UINT32_C(1) << counter;

    /* The L2 unit has no event that is sure to count. */
    unit->present = (port->moving | CYCLET_FEROCEON_L2) & cpu->counters;
    unit->interrupts = cpu == &cyclet_cpu_pj1 ? unit->present : 0;
}

const char *cyclet_port_check(struct cyclet_port *port, uint32_t code, unsigned options,
                              uint32_t *counters)
{
    uint32_t selector = code & ~ENABLE;

    (void)port, (void)options;
    if (!(code & ENABLE) || !selector || (selector & (selector - 1)))
        return "a code is bit 0 and one other bit";
    if (*counters & CYCLET_FEROCEON_CORE ? code == NO_EVENT : code == L2_RESERVED || code > L2_LAST)
        return "it selects no event";
    return NULL;
}

void cyclet_port_program(struct cyclet_port *port, unsigned counter, uint32_t code,
                         unsigned options)
{
    uint32_t set = UINT32_C(1) << counter;
    uint32_t wanted = options & CYCLET_INTERRUPT ? set : 0;
    uint32_t enables;

    port->controls[counter] = code;
    if ((port->interrupting & set) == wanted)
        return;
    port->interrupting ^= set;
    clear_flags(set);
    CYCLET_CP15_READ_(enables, 0, "c15, c14", INTERRUPT_ENABLES);
    WRITE((enables & ~set) | wanted, 0, "c15, c14", INTERRUPT_ENABLES);
}

void cyclet_port_start(struct cyclet_port *port, uint32_t set)
{
#define STEP(n) WRITE_CONTROL(n, port->controls[n])
    CYCLET_EACH_COUNTER(set, STEP);
#undef STEP
}

void cyclet_port_stop(struct cyclet_port *port, uint32_t set)
{
    (void)port;
    write_controls(set, 0);
}

void cyclet_port_poll(struct cyclet_port *port, bool measuring)
{
    (void)measuring;
    clear_flags(port->interrupting);
}
