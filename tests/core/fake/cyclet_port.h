/* A port for the host, whose counters move only when a test says so. See fake.h. */
#ifndef CYCLET_PORT_H
#define CYCLET_PORT_H

#include "cyclet_events.h"

#define CYCLET_PORT_COUNTERS 6
#define CYCLET_PORT_QUICK_SETS(X) X(0x1) X(0x3) X(0x7)
#define CYCLET_PORT_WIDE 0x3fU

#ifdef __cplusplus
extern "C" {
#endif

struct cyclet_port {
    struct cyclet_reading readings[CYCLET_PORT_COUNTERS];
    uint32_t highs[CYCLET_PORT_COUNTERS];
};

uintptr_t cyclet_port_lock(void);
void cyclet_port_unlock(uintptr_t key);
uint32_t cyclet_port_read_first(struct cyclet_port *port, uint32_t set);
void cyclet_port_read_last(struct cyclet_port *port, uint32_t set);
uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter, uint64_t *count);
void cyclet_port_poll(struct cyclet_port *port, bool measuring);
uintptr_t cyclet_port_peek(unsigned counter);
unsigned cyclet_port_core(void);

#ifdef __cplusplus
}
#endif

#endif
