/* The ESP32-C3 and C6 have one counter, of 32 bits, and the SDK times its delays with it. So it is
 * never written or stopped, and it counts another event than cycles only while a region is open. */
#ifndef CYCLET_RISCV_COUNTERS_ESP32_H
#define CYCLET_RISCV_COUNTERS_ESP32_H

#if CYCLET_RISCV_MODE != 'M'
#error "the ESP32's counter is used from machine mode"
#endif

#define CYCLET_PORT_COUNTERS 1
#define CYCLET_PORT_QUICK_SETS(X) X(0x1)
#define CYCLET_PORT_RESTS 1
#define CYCLET_PORT_GUARDED 0x1U

/* Source: ESP-IDF, rv_utils.h. */
#define CYCLET_ESP32_MPCER 0x7e0
#define CYCLET_ESP32_MPCMR 0x7e1
#define CYCLET_ESP32_MPCCR 0x7e2
#define CYCLET_ESP32_WRAPPING 0x1U /* of mpcmr: COUNT_EN, without COUNT_SAT */

struct cyclet_port {
    struct cyclet_reading readings[CYCLET_PORT_COUNTERS];
    uint32_t event;       /* as programmed */
    uint32_t their_event; /* what mpcer held before ours */
    uint32_t count;       /* for counters.h; less mpccr while our event is selected */
    bool selected;        /* ours is */
    bool keeps_events;    /* mpcer reads as it was written */
    bool resting;
};

CYCLET_INLINE uintptr_t cyclet_port_peek(unsigned counter)
{
    uintptr_t value;

    (void)counter;
    CYCLET_CSR_READ(value, CYCLET_ESP32_MPCCR);
    return value;
}

/* The counter is reviewed if other code has changed what or whether it counts. */
CYCLET_INLINE uint32_t cyclet_port_read_first(struct cyclet_port *port, uint32_t set)
{
    uint32_t event, mode;

    port->readings[0].first = cyclet_port_peek(0);
    if (!port->selected) {
        port->readings[0].first = port->readings[0].last;
        return 0;
    }
    CYCLET_CSR_READ(event, CYCLET_ESP32_MPCER);
    CYCLET_CSR_READ(mode, CYCLET_ESP32_MPCMR);
    return (event != port->event || mode != CYCLET_ESP32_WRAPPING) && port->keeps_events ? set : 0;
}

/* Selects our event, or puts back the one that was there. */
void cyclet_esp32_select(struct cyclet_port *port, bool ours);

CYCLET_INLINE void cyclet_port_read_last(struct cyclet_port *port, uint32_t set)
{
    (void)set;
    if (CYCLET_RARELY(port->event != CYCLET_ESP32_CYCLE_BIT))
        cyclet_esp32_select(port, !port->resting);
    port->readings[0].last = cyclet_port_peek(0);
}

uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter, uint64_t *count);

#endif
