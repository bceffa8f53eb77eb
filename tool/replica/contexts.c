/* What the target was doing: its cores, their contexts, and the regions that are open in each. */
#include "gate/core.h"
#include "model/profile.h"
#include "output/writer.h"
#include "replica/reader.h"

struct open_calls {
    uint64_t calls;
    bool running;
};

struct open_feature {
    struct cyclet_feature feature;
    GHashTable *calls;
};

/* A gate stores each counter's `first` as it is entered, and its `last` as it is left. So `last` is
 * a little ahead outside a gate, and behind inside one. If no counter tells them apart, the core
 * may be in either. */
static bool is_in_gate(struct replica *r, struct record core)
{
    uint64_t steady = NUMBER(read_variable(r, "cyclet_plan"), plan, steady);
    bool moved = false;

    if (!NUMBER(core, core, measuring))
        return false;
    for (uint64_t i = 0; i < CLAMP(steady, 1, CYCLET_MAX_SLOTS); i++) {
        uint64_t address =
            NUMBER(ELEMENT(core, core, totals, i, running_total), running_total, reading);
        struct record reading =
            address ? part_at(r, core, address - core.range.address) : (struct record){0};
        uint32_t inside =
            (uint32_t)(NUMBER(reading, reading, last) - NUMBER(reading, reading, first));

        if (inside >= CYCLET_UNCALIBRATED)
            return true;
        moved |= inside != 0;
    }
    return !moved;
}

/* A core that has been seen to move is not stuck in a mark, and comparing readings is enough. */
static bool is_halted(const struct replica *r, struct record core)
{
    return core.instants || r->request.patient;
}

void copy_cores(struct replica *r)
{
    const struct range *cores = firmware_symbol(r->request.firmware, "cyclet_cores");
    uint64_t size = ENTRY(core, size);
    bool timed = NUMBER(read_variable(r, "cyclet_plan"), plan, timers);

    r->counts_halt = r->request.in_halt >= (timed ? TIMER_RUNS : COUNTERS_RUN);
    for (uint64_t i = 0; cores && i < ENTRY(build, cores); i++) {
        struct record core = read_record(r, cores->address + i * size, size, "cyclet_cores");

        g_array_append_val(r->cores, core);
        r->stamp += (uint32_t)NUMBER(core, core, stamp);
        if (is_halted(r, core) && is_in_gate(r, core))
            note_mid_mark(r);
    }

    /* Only a reset of the chip takes a stamp back. */
    r->paused = r->request.pauses->any && (int32_t)(r->stamp - r->request.pauses->stamp) >= 0;
}

static void note_open(struct replica *r, struct cyclet_frame *frame, uint64_t node)
{
    struct open_calls *open = g_hash_table_lookup(r->open_calls, frame->node);

    if (!open)
        g_hash_table_insert(r->open_calls, frame->node, open = g_new0(struct open_calls, 1));
    open->calls += 1 + (uint64_t)frame->repeats;
    g_array_append_val(r->open, node);
}

/* A context that is changing may point to frames that are not yet filled, so it is given none. */
static void copy_frames(struct replica *r, struct cyclet_context *context, struct record from)
{
    g_autoptr(GHashTable) seen = NULL;
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(struct record));
    uint64_t size = extent_of(r, FIELD(frame, node));
    uint64_t base = NUMBER(from, context, base);
    uint32_t instants = from.instants;

    for (uint64_t address = NUMBER(from, context, top); address != base;) {
        struct record frame = read_listed(r, &seen, address, size, "an open region");

        if (!expect(r, frame.bytes && frames->len < MAX_DEPTH, from, "a task"))
            return;
        g_array_append_val(frames, frame);
        instants &= frame.instants;
        address = NUMBER(frame, frame, outer);
    }
    for (unsigned i = frames->len; instants && i--;) {
        struct record record = g_array_index(frames, struct record, i);
        uint64_t node = NUMBER(record, frame, node);
        struct cyclet_frame *frame = cyclet_pool_keep(cyclet_frame_size());

        if (!expect_room(r, frame))
            return;
        frame->node = found_at(r->nodes, node);
        if (!frame->node) {
            expect(r, r->mid_mark || !memory_is_still(r->request.memory), record, "an open region");
            return;
        }
        copy_members(r, frame, record, FIELD(frame, node));
        frame->outer = context->top;
        context->top = context->top->deeper = frame;
        note_open(r, frame, node);
    }
}

static void copy_context(struct replica *r, struct record record)
{
    struct record base =
        read_record(r, NUMBER(record, context, base), extent_of(r, FIELD(frame, node)), "a task");
    struct cyclet_node *root = found_at(r->nodes, NUMBER(base, frame, node));

    /* A new task has its context a moment before its tree is listed. */
    struct cyclet_context *context = cyclet_context_make(root ? root : own(r, sizeof *root));
    if (!expect_room(r, context))
        return;
    g_hash_table_insert(r->contexts, GSIZE_TO_POINTER(record.range.address), context);
    copy_members(r, context, record, FIELD(context, top));
    copy_frames(r, context, record);
}

/* Links the context that runs on a core to those that it has interrupted, and returns it. */
static struct cyclet_context *link_running(struct replica *r, struct record core)
{
    g_autoptr(GHashTable) seen = NULL;
    struct cyclet_context *running = NULL;
    struct cyclet_context **link = &running;
    uint64_t size = extent_of(r, FIELD(context, top));
    uint64_t address = NUMBER(core, core, context);

    for (struct record record; (record = read_listed(r, &seen, address, size, "a task")).bytes;
         address = NUMBER(record, context, interrupted)) {
        struct cyclet_context *context = found_at(r->contexts, address);

        if (!expect(r, context, record, "a task"))
            return NULL;
        *link = context;
        link = &context->interrupted;
    }
    *link = NULL;
    return running;
}

/* The region of the frame past the top one on a core, or NULL. */
static const struct cyclet_node *last_popped(struct replica *r, struct record core)
{
    uint64_t size = extent_of(r, FIELD(frame, node));
    struct record context =
        read_record(r, NUMBER(core, core, context), extent_of(r, FIELD(context, top)), "a task");
    struct record top = read_record(r, NUMBER(context, context, top), size, "a task");
    uint64_t deeper = NUMBER(top, frame, deeper);

    return deeper ? found_at(r->nodes, NUMBER(read_record(r, deeper, size, "a task"), frame, node))
                  : NULL;
}

/* A mark writes the figures of the innermost region, of the one that it has just ended, or of a
 * span. One that has stepped out of the gate may also be adding to a histogram. */
static void flag_what_a_mark_writes(struct replica *r, const struct cyclet_context *context,
                                    const struct cyclet_node *ended, bool stepped_out)
{
    struct cyclet_cursor cursor;

    for (cyclet_cursor_open(&cursor); cyclet_cursor_next(&cursor);)
        if (cursor.node == context->top->node || cursor.node == ended ||
            cursor.root->kind == CYCLET_CONTEXT_SPANS ||
            (stepped_out && (cursor.node->flags & CYCLET_NODE_WATCHED)))
            flag_torn(r, cursor.node);
    cyclet_cursor_close();
}

static void copy_running(struct replica *r, struct record core)
{
    struct cyclet_context *context = link_running(r, core);

    if (!context)
        return;
    for (struct cyclet_frame *frame = context->top; frame->outer; frame = frame->outer)
        ((struct open_calls *)g_hash_table_lookup(r->open_calls, frame->node))->running = true;

    /* A handler's level has no region only while the handler begins or ends. */
    bool stepped_out = context->stops > context->pauses;
    if (is_halted(r, core) && NUMBER(core, core, measuring) &&
        (stepped_out || (context->interrupted && !context->top->outer) || is_in_gate(r, core))) {
        note_mid_mark(r);
        flag_what_a_mark_writes(r, context, last_popped(r, core), stepped_out);
    }
}

static void dump_open(struct cyclet_feature *feature, struct cyclet_writer *out,
                      const struct cyclet_place *place)
{
    const struct open_calls *open =
        g_hash_table_lookup(((struct open_feature *)feature)->calls, place->node);

    if (open)
        cyclet_record(out, "open,r=p,calls=q,running=U", cyclet_node_number(place->node),
                      open->calls, open->running);
}

/* A span has no frame, so any may be open. */
static void note_spans(struct replica *r)
{
    GHashTableIter each;
    gpointer address;
    gpointer value;

    for (g_hash_table_iter_init(&each, r->nodes);
         g_hash_table_iter_next(&each, &address, &value);) {
        const struct cyclet_node *parent = ((struct cyclet_node *)value)->parent;
        uint64_t span = GPOINTER_TO_SIZE(address);

        if (parent && !parent->parent &&
            ((const struct cyclet_root *)parent)->kind == CYCLET_CONTEXT_SPANS)
            g_array_append_val(r->open, span);
    }
}

void copy_contexts(struct replica *r)
{
    static const struct cyclet_hooks hooks = {.dump_place = dump_open};
    g_autoptr(GHashTable) seen = NULL;
    uint64_t size = extent_of(r, FIELD(context, top));
    uint64_t address = NUMBER(read_variable(r, "cyclet_tree"), tree, last_context);
    struct open_feature *feature = cyclet_feature_get(&hooks, sizeof *feature);

    if (!expect_room(r, feature))
        return;
    feature->calls = r->open_calls;
    for (struct record record; (record = read_listed(r, &seen, address, size, "a task")).bytes;
         address = NUMBER(record, context, made_before))
        copy_context(r, record);
    for (unsigned i = 0; i < r->cores->len; i++)
        copy_running(r, g_array_index(r->cores, struct record, i));
    note_spans(r);
}
