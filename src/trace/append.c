/* Recording the quick marks. With one core and one pass, that usually takes no more than a test for
 * room. The slow paths tell the timeline through its hooks. */
#include "../gate/marks.h"
#include "../gate/quick.h"
#include "timeline.h"

CYCLET_NO_FLOATS_BEGIN

#if CYCLET_PARALLEL
#define append_begin cyclet_record_quick_begin
#define append_end cyclet_record_quick_end
#else
CYCLET_INLINE void append_begin(const struct cyclet_node *node, struct cyclet_core *core)
{
    if (!cyclet_ring_add_quickly(core->ring, (uintptr_t)node | CYCLET_ENTRY_BEGIN))
        cyclet_record_quick_begin(node, core);
}

CYCLET_INLINE bool append_count(struct cyclet_ring *ring, uint32_t count)
{
    return !CYCLET_RARELY(count > CYCLET_ENTRY_MOST_VALUE) &&
           cyclet_ring_add_quickly(ring, count << CYCLET_ENTRY_KIND_BITS | CYCLET_ENTRY_END);
}

static void append_end(const struct cyclet_node *node, struct cyclet_core *core)
{
    const struct cyclet_cell *cells = cyclet_tally_at(node, 0)->cells;
    struct cyclet_ring *ring = core->ring;
    struct cyclet_trace_entry *first = ring->next;
    unsigned width = core->pass->width;

    if (cyclet_plan.pass_count == 1 &&
        (uintptr_t)ring->limit - (uintptr_t)first >= width * sizeof *first) {
        for (unsigned i = 1; i < width; i++, ring->next++) {
            ring->next->head = CYCLET_ENTRY_DATA;
            ring->next->time = cells[i].last;
        }
        if (append_count(ring, cells->last)) {
            ring->other_entries += width - 1;
            return;
        }
        ring->next = first;
    }
    cyclet_record_quick_end(node, core);
}

void cyclet_recorded_begin_1(const void *name, struct cyclet_core *core)
{
    const struct cyclet_node *node = cyclet_quick_begin(name, core, core->context, 1);

    if (CYCLET_RARELY(!node))
        cyclet_begin_slowly(name, core, CYCLET_CALLERS_STACK(name), NULL);
    else
        append_begin(node, core);
}

/* An interrupted call may yet end quickly. */
CYCLET_NOINLINE static void end_further(const void *name, struct cyclet_core *core,
                                        uintptr_t origin)
{
    const struct cyclet_node *innermost = core->context->top->node;
    uint32_t steps_out = core->steps_out;

    core->end_further(name, core, origin, NULL);
    if (core->steps_out == steps_out)
        append_end(innermost, core);
}

void cyclet_recorded_end_1(const void *name, struct cyclet_core *core)
{
    const struct cyclet_node *node = cyclet_quick_end(name, core, 1);

    if (CYCLET_RARELY(!node))
        end_further(name, core, CYCLET_CALLERS_STACK(name));
    else if (!append_count(core->ring, cyclet_tally_at(node, 0)->cells->last))
        cyclet_record_quick_end(node, core);
}
#endif

/* Both go through one function, so that marks in one function see one height of the stack. */
CYCLET_NOINLINE static void mark_and_record(const void *name, struct cyclet_core *core, bool begins)
{
    const struct cyclet_node *innermost = core->context->top->node;
    uint32_t steps_out = core->steps_out;

    (begins ? cyclet_gate_kind->begin : cyclet_gate_kind->end)(name, core);
    if (core->steps_out != steps_out)
        return;
    if (begins)
        append_begin(core->context->top->node, core);
    else
        append_end(innermost, core);
}

void cyclet_recorded_begin(const void *name, struct cyclet_core *core)
{
    mark_and_record(name, core, true);
}

void cyclet_recorded_end(const void *name, struct cyclet_core *core)
{
    mark_and_record(name, core, false);
}

CYCLET_NO_FLOATS_END
