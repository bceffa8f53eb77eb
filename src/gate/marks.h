/* Beginning and ending a region.
 *
 * The gate does the usual case itself, with quick.h. All else comes to the slow paths, which step
 * out of the gate: a first call, recursion, a name that must be copied, a
 * change of pass, flags, 64-bit counts, ends that do not match, and lack of memory. */
#ifndef CYCLET_MARKS_INTERNAL_H
#define CYCLET_MARKS_INTERNAL_H

#include "gate.h"

/* What CYCLET_BEGIN and cyclet_begin ask of the gate, and their ends. */
cyclet_operation cyclet_do_begin, cyclet_do_plain_begin;
cyclet_operation cyclet_do_end, cyclet_do_plain_end;

/* Its argument is a variable with the name, which it replaces with the node's own. */
cyclet_operation cyclet_do_plain_scope;

/* The slow paths, for a call that has stepped out. The first returns the region's node, or NULL if
 * the call is not recorded. */
struct cyclet_node *cyclet_slow_begin(struct cyclet_call *call);
void cyclet_slow_end(struct cyclet_call *call);

/* Ends every region inside `frame`, as unbalanced. */
void cyclet_abandon_to(struct cyclet_call *call, const struct cyclet_frame *frame);

/* cyclet_step_out for a mark that is a plain call, with a name that may not last. */
void cyclet_step_out_plain(struct cyclet_call *call, const char *name, struct cyclet_core *core);

/* Tells the features that a call of a watched node has ended. `counts` is NULL for a recursive one.
 * Interrupts are on. */
void cyclet_announce(struct cyclet_node *node, const struct cyclet_pass *pass,
                     const uint64_t *counts);

#endif
