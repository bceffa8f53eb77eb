/* For a port's set-up code, which has to tell a live counter from a dead one. */
#ifndef CYCLET_MOVES_H
#define CYCLET_MOVES_H

#include <cyclet/port.h>

/* Whether a counter that has been set to count cycles changes within a few hundred reads. */
CYCLET_NO_FLOATS static inline bool cyclet_moves(unsigned counter)
{
    uintptr_t first = cyclet_port_peek(counter);

    for (unsigned tries = 0; tries < 256; tries++)
        if (cyclet_port_peek(counter) != first)
            return true;
    return false;
}

#endif
