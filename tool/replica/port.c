/* The rest of a port. The replica is never started, so none of this runs. */
#include <cyclet/port.h>

const struct cyclet_words *const cyclet_port_catalog[] = {NULL};

void cyclet_port_open(struct cyclet_port *port, struct cyclet_unit *unit)
{
    (void)port, (void)unit;
}

const char *cyclet_port_check(struct cyclet_port *port, uint32_t code, unsigned options,
                              uint32_t *counters)
{
    (void)port, (void)code, (void)options, (void)counters;
    return "a replica has no counters";
}

void cyclet_port_program(struct cyclet_port *port, unsigned counter, uint32_t code,
                         unsigned options)
{
    (void)port, (void)counter, (void)code, (void)options;
}

void cyclet_port_start(struct cyclet_port *port, uint32_t set)
{
    (void)port, (void)set;
}

void cyclet_port_stop(struct cyclet_port *port, uint32_t set)
{
    (void)port, (void)set;
}

uint64_t cyclet_port_read(struct cyclet_port *port, unsigned counter)
{
    (void)port, (void)counter;
    return 0;
}

void cyclet_port_write(struct cyclet_port *port, unsigned counter, uint64_t value)
{
    (void)port, (void)counter, (void)value;
}
