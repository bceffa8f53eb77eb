/* Handlers that miss their end. All that runs afterwards seems to run inside such a handler, and no
 * task switch takes effect. Each of these calls looks for one sign of that. If the sign is there,
 * it leaves the handlers, and flags them, the load, and the regions that lost counts to them.
 *
 * They are called with interrupts masked. */
#ifndef CYCLET_UNENDED_H
#define CYCLET_UNENDED_H

#include "scheduler.h"

/* For a handler that needs a new level. True if that would be far too deep, and it now has one. */
bool cyclet_unended_check_depth(struct cyclet_core *core, const char *name);

/* Before a handler's end, which may be that of a handler further out. */
void cyclet_unended_check_nested_end(struct cyclet_core *core, const char *name);

CYCLET_INLINE void cyclet_unended_check_end(struct cyclet_core *core, const char *name)
{
    const struct cyclet_context *outer = core->context->interrupted;

    if (outer && CYCLET_RARELY(outer->interrupted))
        cyclet_unended_check_nested_end(core, name);
}

/* After each task switch in a handler but the first. */
void cyclet_unended_check_switches(struct cyclet_core *core);

#endif
