/* What the gates inline. <cyclet/port.h> says what each function must do. */
#ifndef CYCLET_PORT_H
#define CYCLET_PORT_H

#include "cyclet_events.h"

#define CYCLET_PORT_COUNTERS 3
#define CYCLET_PORT_QUICK_SETS(X) X(0x3)

#define TINY_READ(to, csr) __asm__ __volatile__("csrr %0, " csr : "=r"(to) : : "memory")
#define TINY_WRITE(csr, value) __asm__ __volatile__("csrw " csr ", %0" : : "r"(value) : "memory")

struct cyclet_port {
    struct cyclet_reading readings[CYCLET_PORT_COUNTERS];
    uint32_t code; /* of the programmable counter */
};

CYCLET_INLINE uintptr_t cyclet_port_lock(void)
{
    uintptr_t status;

    __asm__ __volatile__("csrrci %0, mstatus, 8" : "=r"(status) : : "memory");
    return status & 8;
}

/* No branch on the key: the gate must cost the same whether or not interrupts were masked. */
CYCLET_INLINE void cyclet_port_unlock(uintptr_t key)
{
    __asm__ __volatile__("csrs mstatus, %0" : : "r"(key) : "memory");
}

CYCLET_INLINE uintptr_t cyclet_port_peek(unsigned counter)
{
    uintptr_t value;

    if (counter == 0)
        TINY_READ(value, "mcycle");
    else if (counter == 1)
        TINY_READ(value, "minstret");
    else
        TINY_READ(value, "mhpmcounter3");
    return value;
}

/* With any one set, these always run the same instructions. Tiny has no overflow flag, so it never
 * has anything to review. */
CYCLET_INLINE uint32_t cyclet_port_read_first(struct cyclet_port *port, uint32_t set)
{
    if (set & 0x1)
        port->readings[0].first = cyclet_port_peek(0);
    if (set & 0x2)
        port->readings[1].first = cyclet_port_peek(1);
    if (set & 0x4)
        port->readings[2].first = cyclet_port_peek(2);
    return 0;
}

CYCLET_INLINE void cyclet_port_read_last(struct cyclet_port *port, uint32_t set)
{
    if (set & 0x1)
        port->readings[0].last = cyclet_port_peek(0);
    if (set & 0x2)
        port->readings[1].last = cyclet_port_peek(1);
    if (set & 0x4)
        port->readings[2].last = cyclet_port_peek(2);
}

CYCLET_INLINE uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter,
                                          uint64_t *count)
{
    (void)port, (void)counter, (void)count;
    return 0;
}

CYCLET_INLINE void cyclet_port_poll(struct cyclet_port *port, bool measuring)
{
    (void)port, (void)measuring;
}

#endif
