#ifndef CYCLET_DUMP_WORST_H
#define CYCLET_DUMP_WORST_H

#include <stdbool.h>

/* From now on every region keeps its worst call, and a dump has them. False if there is no memory.
 */
bool cyclet_keep_worst_calls(void);

#endif
