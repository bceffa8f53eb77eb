#ifndef CYCLET_INTERRUPTED_H
#define CYCLET_INTERRUPTED_H

#include "../gate/core.h"

/* Ends the top frame, which has been interrupted, with interrupts masked. False, with nothing
 * changed, if that needs the slow path. */
bool cyclet_end_interrupted(const void *name, struct cyclet_core *core);

#endif
