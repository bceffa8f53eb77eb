/* Beginning and ending a region.
 *
 * quick.h has the usual case. All else comes to the slow paths, which step
 * out of the gate: a first call, recursion, a name that must be copied, a change of pass, flags,
 * 64-bit counts, ends that do not match, and lack of memory. */
#ifndef CYCLET_MARKS_INTERNAL_H
#define CYCLET_MARKS_INTERNAL_H

#include "../tree/feature.h"
#include "gate.h"

/* What CYCLET_BEGIN and cyclet_begin ask of the gate, and their ends. */
cyclet_operation cyclet_do_begin, cyclet_do_plain_begin;
cyclet_operation cyclet_do_end, cyclet_do_plain_end;

/* The first two, where it is known that the quick path would fail. */
cyclet_operation cyclet_do_slow_begin, cyclet_do_slow_end;

/* Its argument is a variable with the name, which it replaces with the scope's token. */
cyclet_operation cyclet_do_plain_scope;

/* Defines the twin of an entry, for a site that brings the address of a pointer to the name. */
#define CYCLET_INDIRECT_ENTRY(entry, operation) \
    static void operation##_indirectly(const void *pointer, struct cyclet_core *core) \
    { \
        operation(*(const char *const *)pointer, core); \
    } \
    CYCLET_ENTRY(CYCLET_INDIRECT_(entry), operation##_indirectly)

/* Makes these the begin and the end of all cores. With several, the spin lock is held. */
void cyclet_marks_set(cyclet_operation *begin, cyclet_operation *end);

/* These step out, take the slow path and step in. */
cyclet_slow_mark cyclet_begin_slowly, cyclet_end_slowly;

/* The slow paths, for a call that has stepped out. The first returns the region's node, or NULL if
 * the call is not recorded. */
struct cyclet_node *cyclet_slow_begin(struct cyclet_call *call);
void cyclet_slow_end(struct cyclet_call *call);

/* Counts an end that has no begin, and shows it in the reports under the call's name. */
void cyclet_stray_end(const struct cyclet_call *call);

/* Ends every region inside `frame`, as unbalanced. */
void cyclet_abandon_to(struct cyclet_call *call, const struct cyclet_frame *frame);

/* cyclet_step_out for a mark that is a plain call, with a name that may not last. */
void cyclet_step_out_plain(struct cyclet_call *call, const char *name, struct cyclet_core *core);

/* The count of the call's top frame. */
uint64_t cyclet_total_of_top(const struct cyclet_call *call, unsigned slot);

/* Takes the top frame off the stack, and gives the outer one what outlives the call. The base has
 * been given that already. */
void cyclet_pop(struct cyclet_call *call);

#endif
