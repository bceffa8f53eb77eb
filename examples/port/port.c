/* Set-up. Register facts are from the RISC-V privileged specification, version 1.12. */
/* board: cv32e40p -iquote examples/port */
#include <cyclet/port.h>

void cyclet_port_open(struct cyclet_port *port, struct cyclet_unit *unit)
{
    (void)port;
    unit->cpu = &cyclet_cpu_tiny;
    unit->source = "machine counters";
    unit->present = TINY_FIXED | TINY_PROGRAMMABLE;
    unit->shared = TINY_FIXED; /* an operating system may keep time by them */
}

const char *cyclet_port_check(struct cyclet_port *port, uint32_t code, unsigned options,
                              uint32_t *counters)
{
    (void)port, (void)options, (void)counters;
    return code ? NULL : "code 0 selects no event";
}

void cyclet_port_program(struct cyclet_port *port, unsigned counter, uint32_t code,
                         unsigned options)
{
    (void)options;
    if (TINY_PROGRAMMABLE >> counter & 1)
        port->code = code;
}

void cyclet_port_start(struct cyclet_port *port, uint32_t set)
{
    uint32_t inhibit_bits = (set & 1) | (set & 6) << 1; /* its bit 1 is not a counter's */

    if (set & TINY_PROGRAMMABLE)
        TINY_WRITE("mhpmevent3", port->code);
    __asm__ __volatile__("csrc mcountinhibit, %0" : : "r"(inhibit_bits) : "memory");
}

void cyclet_port_stop(struct cyclet_port *port, uint32_t set)
{
    (void)port;
    if (set & TINY_PROGRAMMABLE)
        TINY_WRITE("mhpmevent3", 0);
}

uint64_t cyclet_port_read(struct cyclet_port *port, unsigned counter)
{
    (void)port;
    return cyclet_port_peek(counter);
}

/* The core never writes a shared counter, which leaves one. */
void cyclet_port_write(struct cyclet_port *port, unsigned counter, uint64_t value)
{
    (void)port, (void)counter;
    TINY_WRITE("mhpmcounter3", (uint32_t)value);
}
