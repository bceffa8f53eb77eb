/* Sharing the one counter of an ESP32-C3 or C6 with the SDK. */
/* board: qemu-rv32 -DCYCLET_RISCV_ESP32C3 */
#include <cyclet/port.h>

#include "../common/moves.h"

#ifdef CYCLET_RISCV_ESP32_

/* Returns the event that was there. The manual lets the counter halt at its top, which would end
 * all measuring after 27 s at 160 MHz. */
static uint32_t count_event(uint32_t event)
{
    uint32_t mode;

    CYCLET_CSR_(1, mode, CYCLET_ESP32_MPCMR, CYCLET_ESP32_WRAPPING);
    CYCLET_CSR_(1, event, CYCLET_ESP32_MPCER, event);
    (void)mode;
    return event;
}

void cyclet_esp32_select(struct cyclet_port *port, bool ours)
{
    if (ours == port->selected)
        return;
    port->selected = ours;
    if (ours) {
        port->their_event = count_event(port->event);
        port->count -= cyclet_port_peek(0);
    } else {
        port->count += cyclet_port_peek(0);
        (void)count_event(port->their_event);
    }
}

void cyclet_port_open(struct cyclet_port *port, struct cyclet_unit *unit)
{
    unit->cpu = &CYCLET_RISCV_CPU_;
    unit->source = "performance counter";
    unit->missing = "its counter does not count";
    unit->present = 1;
    if (port->selected)
        return;

    uint32_t event = count_event(CYCLET_ESP32_CYCLE_BIT);
    unit->present = cyclet_moves(0);
    port->keeps_events = count_event(event);
}

/* An emulator may count cycles whatever is selected, and read mpcer as 0. */
const char *cyclet_port_check(struct cyclet_port *port, uint32_t code, unsigned options,
                              uint32_t *counters)
{
    (void)options, (void)counters;
    if (!code)
        return "code 0 selects no event";
    return port->keeps_events || code == CYCLET_ESP32_CYCLE_BIT ? NULL
                                                                : "mpcer does not keep its code";
}

void cyclet_port_program(struct cyclet_port *port, unsigned counter, uint32_t code,
                         unsigned options)
{
    (void)counter, (void)options;
    port->event = code;
}

void cyclet_port_start(struct cyclet_port *port, uint32_t set)
{
    if (set)
        cyclet_esp32_select(port, true);
}

void cyclet_port_stop(struct cyclet_port *port, uint32_t set)
{
    if (set)
        cyclet_esp32_select(port, false);
}

uint64_t cyclet_port_read(struct cyclet_port *port, unsigned counter)
{
    return (uint32_t)(port->count + (port->selected ? cyclet_port_peek(counter) : 0));
}

void cyclet_port_write(struct cyclet_port *port, unsigned counter, uint64_t value)
{
    port->count += (uint32_t)(value - cyclet_port_read(port, counter));
}

/* Our event is selected again, so that the next segment is right. */
uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter, uint64_t *count)
{
    (void)counter, (void)count;
    (void)count_event(port->event);
    return CYCLET_FLAG_STOPPED;
}

#endif
