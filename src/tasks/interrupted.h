#ifndef CYCLET_INTERRUPTED_H
#define CYCLET_INTERRUPTED_H

#include "../gate/core.h"

/* Ends a call that is ordinary but for its interruptions, and gives any other to the slow path. */
cyclet_slow_mark cyclet_end_interrupted;

#endif
