/* Each tree has a stack of open calls; a core's nested handlers share one. An entry that names a
 * place puts the stack right if it is not, as after a gap: the place's ancestors are then open,
 * with no known begin. An end that names no place is lost while the stack is not known. */
#include "read/replay.h"

#include <cyclet/cyclet.h>
#include <cyclet/detail/entries.h>

#include "model/profile.h"

/* A long end of a span has the most: its flags, its counts and its length. */
#define MAX_DATA (MAX_SLOTS + 2)

struct open_call {
    const struct trace_place *place;
    uint64_t begin;
    uint16_t depth;
    uint8_t state;
};

struct replay {
    struct timeline *timeline;
    unsigned core;
    uint64_t events; /* the number of the next that is due */
    uint64_t time;
    bool begun;  /* `time` is of an entry */
    bool in_gap; /* the last gap has yet to end */

    GHashTable *stacks;  /* of struct open_call, by root; and by place for spans, oldest first */
    GPtrArray *in_order; /* the same, so that the output does not depend on addresses */
    GArray *stack, *handlers; /* the one that is running, and the handlers'; or NULL */
    const struct trace_place *root;
    struct turn turn; /* its track is NULL if there is none */

    uint64_t data[MAX_DATA];
    unsigned data_count;
};

struct replay *replay_new(struct timeline *timeline, unsigned core)
{
    struct replay *replay = g_new0(struct replay, 1);

    replay->timeline = timeline;
    replay->core = replay->turn.core = core;
    replay->stacks = g_hash_table_new(NULL, NULL);
    replay->in_order = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    return replay;
}

/* ---- Stacks ---- */

static GArray *stack_of(struct replay *replay, const struct trace_place *key)
{
    GArray *stack = g_hash_table_lookup(replay->stacks, key);

    if (!stack) {
        stack = g_array_new(FALSE, FALSE, sizeof(struct open_call));
        g_hash_table_insert(replay->stacks, (gpointer)key, stack);
        g_ptr_array_add(replay->in_order, stack);
    }
    return stack;
}

static struct open_call *top_of(const GArray *stack)
{
    return stack && stack->len ? &g_array_index(stack, struct open_call, stack->len - 1) : NULL;
}

static struct slice *add_slice(struct replay *replay, const struct open_call *call)
{
    GArray *slices = replay->timeline->slices;
    struct slice slice = {.begin = call->begin,
                          .end = replay->time,
                          .place = call->place,
                          .depth = call->depth,
                          .core = (uint8_t)replay->core,
                          .state = call->state};

    g_array_append_val(slices, slice);
    return &g_array_index(slices, struct slice, slices->len - 1);
}

/* Gives up the calls above the first `kept`. */
static void cut_stack(struct replay *replay, GArray *stack, unsigned kept, uint8_t state)
{
    for (; stack->len > kept; g_array_set_size(stack, stack->len - 1))
        if (!top_of(stack)->state || (state & SLICE_OPEN))
            add_slice(replay, top_of(stack))->state |= SLICE_NO_END | state;
}

static void push_call(struct replay *replay, GArray *stack, const struct trace_place *place,
                      uint8_t state)
{
    const struct open_call *top = top_of(stack);
    bool nested = top && top->place->track == place->track && place->kind != CYCLET_CONTEXT_SPANS;
    struct open_call call = {place, replay->time, nested ? (uint16_t)(top->depth + 1) : 0, state};

    g_array_append_val(stack, call);
}

static void push_with_ancestors(struct replay *replay, const struct trace_place *place)
{
    if (!place->parent)
        return;
    push_with_ancestors(replay, place->parent);
    push_call(replay, replay->stack, place, SLICE_NO_BEGIN);
}

/* How many calls are open up to the place's innermost; 0 if it is not open. */
static unsigned height_of(const GArray *stack, const struct trace_place *place)
{
    unsigned height = stack->len;

    while (height && g_array_index(stack, struct open_call, height - 1).place != place)
        height--;
    return height;
}

static void run_tree(struct replay *replay, const struct trace_place *root)
{
    if (root == replay->root)
        return;
    replay->root = root;
    replay->stack = stack_of(replay, root);
    if (root->kind == CYCLET_CONTEXT_HANDLERS)
        replay->handlers = replay->stack;
    else if (replay->handlers && !replay->timeline->threads)
        cut_stack(replay, replay->handlers, 0, 0);
}

/* Makes the place the innermost that is open. */
static void run_in(struct replay *replay, const struct trace_place *place)
{
    run_tree(replay, place->root);

    unsigned height = height_of(replay->stack, place);
    cut_stack(replay, replay->stack, height, 0);
    if (!height)
        push_with_ancestors(replay, place);
}

static void give_turn(struct replay *replay, const struct trace_place *track)
{
    struct turn *turn = &replay->turn;

    if (track == turn->track)
        return;
    turn->end = replay->time;
    if (turn->track && turn->end > turn->begin && !replay->timeline->threads)
        g_array_append_val(replay->timeline->turns, *turn);
    turn->begin = replay->time;
    turn->track = track;
}

static void close_stacks(struct replay *replay, uint8_t state)
{
    for (unsigned i = 0; i < replay->in_order->len; i++)
        cut_stack(replay, replay->in_order->pdata[i], 0, state);
    g_hash_table_remove_all(replay->stacks);
    g_ptr_array_set_size(replay->in_order, 0);
    replay->stack = replay->handlers = NULL;
    replay->root = NULL;
    give_turn(replay, NULL);
}

/* ---- Gaps ---- */

static struct gap *last_gap(const struct replay *replay)
{
    return &g_array_index(replay->timeline->gaps, struct gap, replay->timeline->gaps->len - 1);
}

static void lose_events(struct replay *replay, uint64_t events)
{
    if (!replay->in_gap) {
        struct gap gap = {replay->time, replay->time, 0, replay->core};

        close_stacks(replay, 0);
        g_array_append_val(replay->timeline->gaps, gap);
        replay->in_gap = true;
    }
    last_gap(replay)->events = add_up(last_gap(replay)->events, events);
    replay->timeline->lost = add_up(replay->timeline->lost, events);
}

/* An entry has been understood. */
static void end_gap(struct replay *replay)
{
    if (replay->in_gap) {
        last_gap(replay)->end = replay->time;
        last_gap(replay)->begin = replay->begun ? last_gap(replay)->begin : replay->time;
    }
    replay->in_gap = false;
    replay->begun = true;
}

/* ---- Entries. Each returns false if it makes no sense. ---- */

static bool begin_call(struct replay *replay, const struct trace_place *place)
{
    if (!place->parent)
        return false;
    if (place->kind == CYCLET_CONTEXT_SPANS) {
        GArray *spans = stack_of(replay, place);

        if (spans->len < MAX_DEPTH)
            push_call(replay, spans, place, 0);
        return true;
    }
    run_tree(replay, place->root);

    /* A handler may nest in any other, and a recursive call goes back to its first place. */
    bool in_parent = replay->stack->len && top_of(replay->stack)->place == place->parent;
    if (place->track != place && !in_parent && !height_of(replay->stack, place))
        run_in(replay, place->parent);
    if (replay->stack->len >= MAX_DEPTH)
        return false;
    push_call(replay, replay->stack, place, 0);
    give_turn(replay, place->track);
    return true;
}

static struct slice *add_whole_slice(struct replay *replay, const struct open_call *call,
                                     const uint64_t *counts, unsigned slots)
{
    struct slice *slice = add_slice(replay, call);

    slice->first_count = replay->timeline->counts->len;
    slice->counts = (uint8_t)slots;
    g_array_append_vals(replay->timeline->counts, counts, slots);
    return slice;
}

static struct slice *end_top(struct replay *replay, const uint64_t *counts, unsigned slots)
{
    struct slice *slice = add_whole_slice(replay, top_of(replay->stack), counts, slots);

    g_array_set_size(replay->stack, replay->stack->len - 1);
    return slice;
}

static bool end_call(struct replay *replay, uint64_t first_count)
{
    uint64_t counts[MAX_SLOTS] = {first_count};

    if (!top_of(replay->stack) || replay->data_count >= MAX_SLOTS)
        return false;
    for (unsigned i = 0; i < replay->data_count; i++)
        counts[i + 1] = replay->data[i];
    (void)end_top(replay, counts, replay->data_count + 1);
    return true;
}

static bool end_named_call(struct replay *replay, const struct trace_place *place)
{
    bool is_span = place->kind == CYCLET_CONTEXT_SPANS;
    unsigned slots = replay->data_count - 1 - is_span;
    struct slice *slice;

    if (!place->parent || replay->data_count < 2U + is_span || slots > MAX_SLOTS)
        return false;
    if (is_span) {
        GArray *spans = stack_of(replay, place);
        uint64_t length = MIN(replay->data[slots + 1], replay->time);

        if (spans->len)
            g_array_remove_index(spans, 0);
        slice = add_whole_slice(replay, &(struct open_call){place, replay->time - length, 0, 0},
                                replay->data + 1, slots);
    } else {
        run_in(replay, place);
        give_turn(replay, place->track);
        slice = end_top(replay, replay->data + 1, slots);
    }
    slice->flags = (uint32_t)replay->data[0] & ~CYCLET_ENTRY_RECURSIVE;
    slice->state |= replay->data[0] & CYCLET_ENTRY_RECURSIVE ? SLICE_RECURSIVE : 0;
    slice->pass = (uint16_t)(replay->data[0] >> 32);
    return true;
}

static bool add_note(struct replay *replay, const struct trace_place *name)
{
    struct note note = {replay->time,       name,
                        replay->turn.track, replay->core,
                        replay->data_count, replay->data_count ? (int32_t)replay->data[0] : 0};

    if (name->kind != CYCLET_PLACE_OF_NOTES || !note.track)
        return false;
    g_array_append_val(replay->timeline->notes, note);
    return true;
}

static bool replay_entry(struct replay *replay, unsigned kind, uint64_t value)
{
    if (kind == CYCLET_ENTRY_END)
        return end_call(replay, value);

    const struct trace_place *place =
        g_hash_table_lookup(replay->timeline->places, GSIZE_TO_POINTER(value));
    if (!place ||
        (kind != CYCLET_ENTRY_LONG_END && replay->data_count > (kind == CYCLET_ENTRY_NOTE)))
        return false;
    if (kind == CYCLET_ENTRY_NOTE)
        return add_note(replay, place);
    if (place->kind > CYCLET_CONTEXT_SPANS)
        return false;
    if (kind == CYCLET_ENTRY_BEGIN)
        return begin_call(replay, place);
    if (kind == CYCLET_ENTRY_LONG_END)
        return end_named_call(replay, place);
    if (place->kind == CYCLET_CONTEXT_SPANS)
        return false;
    run_in(replay, place);
    give_turn(replay, place->track);
    return true;
}

/* ---- Batches ---- */

/* False at the end of the text, or if it is not a packed number. */
static bool unpack(const char **text, uint64_t *number)
{
    *number = 0;
    for (unsigned shift = 0; shift < 64; shift += 5) {
        char c = **text;
        int digit = g_ascii_isupper(c)   ? c - 'A'
                    : g_ascii_islower(c) ? c - 'a' + 26
                    : g_ascii_isdigit(c) ? c - '0' + 52
                    : c == '-'           ? 62
                    : c == '_'           ? 63
                                         : -1;

        if (digit < 0)
            return false;
        ++*text;
        *number |= (uint64_t)(digit & 31) << shift;
        if (digit < 32)
            return true;
    }
    return false;
}

/* A rate holds from the last entry at the rate before. */
static void take_rate(struct replay *replay, uint64_t hz)
{
    struct timeline *timeline = replay->timeline;
    GArray **rates = &timeline->rates[replay->core];
    struct rate rate = {0, hz, 0};

    timeline->timed &= hz != 0;
    if (*rates && g_array_index(*rates, struct rate, (*rates)->len - 1).hz == hz)
        return;
    if (*rates) {
        rate.count = replay->time;
        rate.ns = (double)timeline_ns(timeline, replay->core, replay->time);
    } else {
        *rates = g_array_new(FALSE, FALSE, sizeof rate);
    }
    g_array_append_val(*rates, rate);
}

void replay_batch(struct replay *replay, const struct batch *batch)
{
    const char *text = batch->data;
    uint64_t events = batch->first;
    uint64_t time = batch->time;
    uint64_t head, passed;

    if (events > replay->events) {
        lose_events(replay, events - replay->events);
        replay->events = events;
    }
    for (replay->data_count = 0; unpack(&text, &head);) {
        unsigned kind = head & CYCLET_ENTRY_KIND_MASK;
        uint64_t value = head >> CYCLET_ENTRY_KIND_BITS;
        bool is_event = CYCLET_ENTRY_IS_EVENT(kind);

        if (kind == CYCLET_ENTRY_DATA) {
            if (replay->data_count == MAX_DATA)
                return;
            replay->data[replay->data_count++] = value;
            continue;
        }
        if (!unpack(&text, &passed))
            return;
        time = add_up(time, (kind == CYCLET_ENTRY_WAIT ? value << 32 : 0) | passed);
        if (events == replay->events && kind != CYCLET_ENTRY_WAIT &&
            (is_event || time >= replay->time)) {
            take_rate(replay, batch->hz);
            replay->time = MAX(replay->time, time);
            replay->events += is_event;
            if (replay_entry(replay, kind, value)) {
                replay->timeline->events += is_event;
                end_gap(replay);
            } else {
                lose_events(replay, is_event);
            }
        }
        events += is_event;
        replay->data_count = 0;
    }
}

void replay_finish(struct replay *replay, uint64_t events)
{
    if (events > replay->events)
        lose_events(replay, events - replay->events);
    close_stacks(replay, SLICE_OPEN);
    g_hash_table_unref(replay->stacks);
    g_ptr_array_unref(replay->in_order);
    g_free(replay);
}
