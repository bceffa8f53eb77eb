/* As little of a port as the public headers need, so that no port's names join the list. */
#ifndef CYCLET_PORT_H
#define CYCLET_PORT_H

#include <stdint.h>

#define CYCLET_PORT_COUNTERS 4

struct cyclet_port;
uintptr_t cyclet_port_peek(unsigned counter);

#endif
