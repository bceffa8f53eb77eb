/* A port for the host, whose counters move only when a test says so. See fake.h. */
#ifndef CYCLET_PORT_H
#define CYCLET_PORT_H

#include "cyclet_events.h"

#define CYCLET_PORT_COUNTERS 6
#define CYCLET_PORT_QUICK_SETS(X) X(0x1) X(0x7)

#ifdef __cplusplus
extern "C" {
#endif

typedef uint64_t cyclet_reading;

struct cyclet_port {
    char unused;
};

uintptr_t cyclet_port_lock(void);
void cyclet_port_unlock(uintptr_t key);
uint64_t cyclet_port_difference(const struct cyclet_port *port, unsigned counter,
                                cyclet_reading from, cyclet_reading to);
uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter, uint64_t *count);
void cyclet_port_poll(struct cyclet_port *port);
uintptr_t cyclet_port_peek(unsigned counter);
unsigned cyclet_port_core(void);

/* The reads know their caller, so that different gates can be given different costs. */
uint32_t fake_read_first(struct cyclet_port *port, uint32_t set, cyclet_reading now[],
                         const char *gate);
void fake_read_last(struct cyclet_port *port, uint32_t set, cyclet_reading mark[],
                    const char *gate);
#define cyclet_port_read_first(port, set, now) fake_read_first(port, set, now, __func__)
#define cyclet_port_read_last(port, set, mark) fake_read_last(port, set, mark, __func__)

#ifdef __cplusplus
}
#endif

#endif
