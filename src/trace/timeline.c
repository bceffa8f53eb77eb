/* Turning marks into entries.
 *
 * A begin names its place. The usual end does not, and has the call's count instead: the very count
 * that was added to the region, so that slices add up to totals. An entry that says where the core
 * is running comes at each change of context, and wherever a reader might not know. */
#include "timeline.h"

#include <cyclet/trace.h>

#include "../base/pool.h"
#include "../gate/ended.h"
#include "../output/dump_worst.h"
#include "../results/worst.h"

CYCLET_NO_FLOATS_BEGIN

/* The longest event is a span's end: its flags, its length, its counts and itself. */
#define MOST_ENTRIES(slots) ((slots) + 3U)

static uint32_t recordings;

struct cyclet_timeline *cyclet_timeline(void)
{
    return cyclet_feature_find(&cyclet_timeline_hooks);
}

/* ---- Any event, with interrupts masked ---- */

struct open_event {
    struct cyclet_timeline *timeline;
    const struct cyclet_core *core;
    struct cyclet_ring *ring;
    uintptr_t key;
};

/* Takes the spin lock, and makes room for that many entries. If there is none, it adds `events` to
 * those that were dropped, gives the lock up, and returns NULL. */
static struct cyclet_ring *open_event(struct open_event *event, struct cyclet_feature *feature,
                                      unsigned entries, unsigned events)
{
    struct cyclet_timeline *timeline = event->timeline = (struct cyclet_timeline *)feature;
    const struct cyclet_core *core = event->core = cyclet_this_core();
    struct cyclet_ring *ring = event->ring =
        &timeline->rings[CYCLET_RINGS > 1 ? core - cyclet_cores : 0];

    event->key = cyclet_spin_lock();
    if (timeline->number && cyclet_ring_reserve(ring, entries, cyclet_now(core, timeline->slot)))
        return ring;
    ring->events += events;
    cyclet_spin_unlock(event->key);
    return NULL;
}

static void close_event(const struct open_event *event, uintptr_t head)
{
    cyclet_ring_add(event->ring, head);
    if (!CYCLET_PARALLEL && event->ring->context == event->core->context)
        cyclet_ring_admit_quick_marks(event->ring, &event->core->totals[event->timeline->slot]);
    cyclet_spin_unlock(event->key);
}

/* Makes sure that a reader knows where the core is running. It takes an entry. */
static void state_place(const struct open_event *event, const struct cyclet_node *place)
{
    if (event->ring->context != event->core->context)
        cyclet_ring_add(event->ring, (uintptr_t)place | CYCLET_ENTRY_IN);
    event->ring->context = event->core->context;
}

/* The innermost region whose end has yet to be recorded, or else the root. */
static const struct cyclet_node *present_place(const struct cyclet_core *core)
{
    const struct cyclet_frame *top = core->context->top;

    return (top->flags & CYCLET_FRAME_MEASURED ? top->outer : top)->node;
}

static void record_begin(struct cyclet_feature *feature, struct cyclet_node *node)
{
    struct open_event event;

    if (!open_event(&event, feature, 1, 1))
        return;
    if (event.core->context->top->node == node) /* or else it is a span */
        event.ring->context = event.core->context;
    close_event(&event, (uintptr_t)node | CYCLET_ENTRY_BEGIN);
}

static void record_long_end(struct cyclet_feature *feature, const struct cyclet_ended_call *call,
                            bool is_span)
{
    uint32_t flags =
        (call->flags & CYCLET_NODE_PUBLIC) | (call->recursive ? CYCLET_ENTRY_RECURSIVE : 0);
    struct open_event event;

    if (!open_event(&event, feature, MOST_ENTRIES(call->pass->width), 1))
        return;
    cyclet_ring_add_data(event.ring, (uint64_t)(call->pass - cyclet_plan.passes) << 32 | flags);
    for (unsigned i = 0; i < call->pass->width; i++)
        cyclet_ring_add_data(event.ring, cyclet_count_of_call(call, i));
#if CYCLET_PORT_THREADS
    if (is_span)
        cyclet_ring_add_data(event.ring, call->wall_ns);
#else
    if (is_span)
        cyclet_ring_add_data(event.ring, call->counts[event.timeline->slot]);
#endif
    /* After a recursive call, the open regions may not be the ancestors of its place. */
    if (!is_span)
        event.ring->context = call->recursive ? NULL : event.core->context;
    close_event(&event, (uintptr_t)call->node | CYCLET_ENTRY_LONG_END);
}

static void record_region_end(struct cyclet_feature *feature, const struct cyclet_ended_call *call)
{
    uint64_t count = cyclet_count_of_call(call, 0);
    struct open_event event;

    if (count > CYCLET_ENTRY_MOST_VALUE || (call->flags & CYCLET_NODE_PUBLIC) || call->recursive ||
        cyclet_plan.pass_count > 1) {
        record_long_end(feature, call, false);
    } else if (open_event(&event, feature, call->pass->width + 1U, 1)) {
        state_place(&event, call->node);
        for (unsigned i = 1; i < call->pass->width; i++)
            cyclet_ring_add_data(event.ring, cyclet_count_of_call(call, i));
        close_event(&event, (uintptr_t)count << CYCLET_ENTRY_KIND_BITS | CYCLET_ENTRY_END);
    }
}

static void record_end(struct cyclet_feature *feature, const struct cyclet_ended_call *call)
{
    if (call->call)
        record_region_end(feature, call);
    else
        record_long_end(feature, call, true);
}

void cyclet_record_quick_begin(const void *node, struct cyclet_core *core)
{
    (void)core;
    record_begin(&cyclet_timeline()->feature, (struct cyclet_node *)node);
}

void cyclet_record_quick_end(const void *node, struct cyclet_core *core)
{
    const struct cyclet_tally *tally = cyclet_tally_at(node, core->pass->offset);
    uint64_t counts[CYCLET_MAX_SLOTS];
    struct cyclet_ended_call call;

    cyclet_clear(&call, sizeof call);
    call.node = (struct cyclet_node *)node;
    call.pass = core->pass;
    call.counts = counts;
    for (unsigned i = 0; i < core->pass->width; i++)
        counts[i] = tally->cells[i].last;
    record_region_end(&cyclet_timeline()->feature, &call);
}

static void record_switch(struct cyclet_feature *feature, struct cyclet_core *core)
{
    struct cyclet_ring *ring =
        &((struct cyclet_timeline *)feature)->rings[CYCLET_RINGS > 1 ? core - cyclet_cores : 0];
    const struct cyclet_context *context = core->context;
    struct open_event event;

    /* A handler's begin comes next, and says where the core is. */
    if (context->interrupted && !context->top->outer) {
        if (!CYCLET_PORT_THREADS && ring->context)
            ring->context = context;
        return;
    }

    bool new_task = !context->interrupted && context != CYCLET_LOAD(ring->task);
    if (new_task)
        CYCLET_STORE(ring->task, context);

    uintptr_t head =
        (uintptr_t)present_place(core) | (new_task ? CYCLET_ENTRY_SWITCH : CYCLET_ENTRY_IN);
    if (!CYCLET_PARALLEL && cyclet_ring_add_quickly(ring, head)) {
        ring->other_entries += !new_task;
        ring->context = context;
    } else if (open_event(&event, feature, 1, new_task)) {
        ring->context = context;
        close_event(&event, head);
    }
}

void cyclet_record_note(struct cyclet_timeline *timeline, const struct cyclet_note_name *name,
                        const int32_t *value)
{
    struct open_event event;

    if (!open_event(&event, &timeline->feature, 3, 1))
        return;
    state_place(&event, present_place(event.core));
    if (value)
        cyclet_ring_add_data(event.ring, (uint32_t)*value);
    close_event(&event, (uintptr_t)name | CYCLET_ENTRY_NOTE);
}

/* ---- The other hooks, and the start ---- */

static void keep_worst_miss(struct cyclet_feature *feature, const struct cyclet_node *node,
                            uint64_t late_ns)
{
    struct cyclet_timeline *timeline = (struct cyclet_timeline *)feature;
    uintptr_t key = cyclet_spin_lock();

    if (!timeline->latest || late_ns > timeline->late_ns) {
        timeline->latest = node;
        timeline->late_ns = late_ns;
        for (unsigned i = 0; i < CYCLET_RINGS; i++)
            cyclet_ring_keep_latest(&timeline->rings[i]);
    }
    cyclet_spin_unlock(key);
}

/* What is kept stays, but gives way to the next miss. */
static void forget_worst_miss(struct cyclet_feature *feature, const char *region)
{
    struct cyclet_timeline *timeline = (struct cyclet_timeline *)feature;
    uintptr_t key = cyclet_spin_lock();

    if (timeline->latest && timeline->latest->name == region)
        timeline->latest = NULL;
    cyclet_spin_unlock(key);
}

static void record_last_at_rate(const void *feature, struct cyclet_core *core)
{
    record_switch((struct cyclet_feature *)feature, core);
}

static void end_rate(struct cyclet_feature *feature, uint64_t old_hz)
{
    struct cyclet_timeline *timeline = (struct cyclet_timeline *)feature;

    cyclet_pass_gate(feature, record_last_at_rate);
    for (unsigned i = 0; !CYCLET_PORT_THREADS && i < CYCLET_RINGS; i++) {
        uintptr_t key = cyclet_spin_lock();

        cyclet_ring_end_rate(&timeline->rings[i], old_hz);
        cyclet_spin_unlock(key);
    }
}

static const uint8_t timeline_layout[] = CYCLET_LAYOUT(TIMELINE);

const struct cyclet_hooks cyclet_timeline_hooks = {.layout = timeline_layout,
                                                   .began = record_begin,
                                                   .measured = record_end,
                                                   .switched = record_switch,
                                                   .missed = keep_worst_miss,
                                                   .reset = forget_worst_miss,
                                                   .new_rate = end_rate,
                                                   .dump = cyclet_timeline_hold,
                                                   .dump_last = cyclet_timeline_dump};

/* The spin lock is held. */
static void observe_marks(struct cyclet_timeline *timeline)
{
    cyclet_operation *begin = cyclet_recorded_begin;
    cyclet_operation *end = cyclet_recorded_end;

#if !CYCLET_PARALLEL
    /* A task may have been preempted in a call site that has loaded the old begin or end. */
    for (const struct cyclet_context *each = cyclet_tree.last_context; each;
         each = each->made_before)
        cyclet_frame_bar_quick_marks(each->top);
    cyclet_cores->ring = timeline->rings;
    if (cyclet_plan.slot_count == 1) {
        begin = cyclet_recorded_begin_1;
        end = cyclet_recorded_end_1;
    }
#endif
    if (!timeline->number) {
        begin = cyclet_gate_kind->begin;
        end = cyclet_gate_kind->end;
    }
    cyclet_marks_set(begin, end);
    cyclet_duties_set(CYCLET_DUTY_TELL, 0);
}

/* The walk is claimed. */
static int start_recording(void *memory, size_t size)
{
    struct cyclet_timeline *timeline = cyclet_timeline();
    struct cyclet_cursor never_closed;
    struct cyclet_arena room;
    int slot = cyclet_clock_slot();

#if CYCLET_PORT_THREADS
    /* The caller's memory may be main's stack, which is gone by the time of a dump at exit. */
    if (memory && cyclet_port_memory_grows() && !(memory = cyclet_pool_keep(size)))
        return CYCLET_ERR_MEMORY;
#endif
    cyclet_arena_init(&room, memory, size);

    struct cyclet_trace_entry *entries = (struct cyclet_trace_entry *)(void *)room.next;
    size_t block_size =
        (size_t)(room.end - room.next) / (sizeof *entries * CYCLET_TRACE_BLOCKS * CYCLET_RINGS);
    if (slot < 0 && !CYCLET_PORT_THREADS)
        return CYCLET_ERR_UNAVAILABLE;
    if (memory && block_size < MOST_ENTRIES(cyclet_plan.width))
        return CYCLET_ERR_MEMORY;
    if (!timeline) {
        if (!cyclet_keep_worst_calls() ||
            !(timeline = cyclet_feature_get(&cyclet_timeline_hooks, sizeof *timeline)))
            return CYCLET_ERR_MEMORY;
        cyclet_cursor_open(&never_closed); /* entries point to nodes, so none may be freed */
    }

    uintptr_t key = cyclet_spin_lock();
    for (unsigned i = 0; i < CYCLET_RINGS; i++) {
        cyclet_ring_init(&timeline->rings[i],
                         memory ? entries + i * block_size * CYCLET_TRACE_BLOCKS : NULL,
                         block_size);
        timeline->rings[i].task = cyclet_cores[i].context;
    }
    timeline->number = memory ? ++recordings : 0;
    timeline->slot = (unsigned)slot;
    timeline->latest = NULL;
    timeline->flushes = 0;
    observe_marks(timeline);
    cyclet_spin_unlock(key);
    return 0;
}

int cyclet_trace_start(void *memory, size_t size)
{
    int error = cyclet_walk_claim();

    if (error)
        return error;
    if (memory)
        CYCLET_PORT_RETAIN(memory);
    error = start_recording(memory, size);
    cyclet_walk_release();
    return error;
}

CYCLET_NO_FLOATS_END
