/* The replica's port. It has no counters, since the replica only reports. */
#ifndef CYCLET_PORT_H
#define CYCLET_PORT_H

#define CYCLET_PORT_COUNTERS 32
#define CYCLET_RINGS 32

struct cyclet_port {
    struct cyclet_reading readings[CYCLET_PORT_COUNTERS];
};

CYCLET_INLINE uintptr_t cyclet_port_lock(void)
{
    return 0;
}

CYCLET_INLINE void cyclet_port_unlock(uintptr_t key)
{
    (void)key;
}

CYCLET_INLINE uintptr_t cyclet_port_peek(unsigned counter)
{
    (void)counter;
    return 0;
}

CYCLET_INLINE uint32_t cyclet_port_read_first(struct cyclet_port *port, uint32_t set)
{
    (void)port, (void)set;
    return 0;
}

CYCLET_INLINE void cyclet_port_read_last(struct cyclet_port *port, uint32_t set)
{
    (void)port, (void)set;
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
