/* Entries come before the names that they refer to, and a dump may repeat what a flush had. So the
 * records of entries are gathered first, and replayed in the order of their events' numbers. */
#include "read/timeline_decode.h"

#include <cyclet/cyclet.h>
#include <string.h>

#include "model/profile.h"
#include "read/record.h"
#include "read/replay.h"

struct gathering {
    struct timeline *timeline;
    struct record record;
    uint64_t id;  /* of the recording */
    bool wanted;  /* the records are of that recording */
    bool settled; /* the dump has said which it is, and its names are the latest */
    GArray *batches;
    GStringChunk *data;
    uint64_t recorded[MAX_CORES];
};

static void read_heading(struct gathering *g, struct record *record)
{
    uint64_t id = record_number(record, "id");

    g->wanted = !record->malformed && (!g->settled || id == g->id);
    if (!g->wanted || (g->timeline && id == g->id))
        return;
    timeline_unref(g->timeline);
    g->timeline = timeline_new();
    g->id = id;
    g_array_set_size(g->batches, 0);
    memset(g->recorded, 0, sizeof g->recorded);
    g->timeline->threads = record_number_if(record, "threads");
    g->timeline->cpu = g_string_chunk_insert(g->timeline->text, record_text(record, "cpu"));
}

static unsigned core_of(struct gathering *g, struct record *record)
{
    uint64_t core = record_number_if(record, "core");

    record->malformed |= core >= MAX_CORES;
    if (record->malformed)
        return 0;
    g->timeline->cores = MAX(g->timeline->cores, (unsigned)core + 1);
    return (unsigned)core;
}

static void read_events(struct gathering *g, struct record *record)
{
    struct batch batch = {.first = record_number(record, "n")};

    batch.time = record_number(record, "at");
    batch.hz = record_number_if(record, "hz");
    batch.data = g_string_chunk_insert(g->data, record_text(record, "data"));
    batch.core = core_of(g, record);
    if (!record->malformed)
        g_array_append_val(g->batches, batch);
}

static void read_recorded(struct gathering *g, struct record *record)
{
    uint64_t events = record_number(record, "n");
    unsigned core = core_of(g, record);

    if (!record->malformed)
        g->recorded[core] = MAX(g->recorded[core], events);
}

static void read_named(struct gathering *g, struct record *record)
{
    GHashTable *places = g->timeline->places;
    gpointer key = GSIZE_TO_POINTER(record_number(record, "p"));
    const struct trace_place *parent =
        g_hash_table_lookup(places, GSIZE_TO_POINTER(record_number_if(record, "in")));
    uint64_t kind = record_has(record, "in") ? 0 : record_number(record, "kind");
    const char *name = record_text(record, "name");
    struct trace_place *place = g_hash_table_lookup(places, key);

    if (record->malformed || !key || (place && g->settled) ||
        (record_has(record, "in") && (!parent || parent->depth == MAX_DEPTH)))
        return;
    if (!place) {
        place = g_new0(struct trace_place, 1);
        place->parent = parent;
        place->root = parent ? parent->root : place;
        place->kind = parent ? parent->kind : kind;
        place->depth = parent ? parent->depth + 1 : 0;
        place->track = !parent || (place->depth == 1 && place->kind >= CYCLET_CONTEXT_HANDLERS)
                           ? place
                           : parent->track;
        g_hash_table_insert(places, key, place);
    }
    place->name = g_string_chunk_insert_const(g->timeline->text, name);
}

static void read_counted(struct gathering *g, struct record *record)
{
    uint64_t pass = record_number_if(record, "pass");
    uint64_t slot = record_number_if(record, "slot");
    struct counted counted = {.flags = record_word_if(record, "flags")};
    gpointer key = GSIZE_TO_POINTER(pass * MAX_SLOTS + slot);

    counted.name = g_string_chunk_insert_const(g->timeline->text, record_text(record, "name"));
    if (!record->malformed && pass <= UINT16_MAX && slot < MAX_SLOTS &&
        !(g->settled && g_hash_table_contains(g->timeline->counted, key)))
        g_hash_table_insert(g->timeline->counted, key, g_memdup2(&counted, sizeof counted));
}

static void gather(struct gathering *g, const GString *records)
{
    static const struct {
        const char *type;
        void (*read)(struct gathering *g, struct record *record);
    } readers[] = {{"timeline", read_heading},
                   {"events", read_events},
                   {"recorded", read_recorded},
                   {"named", read_named},
                   {"counted", read_counted}};
    struct record_cursor cursor = {.records = records};

    while (record_cursor_next(&cursor)) {
        for (size_t i = 0; i < (g->wanted ? G_N_ELEMENTS(readers) : 1); i++) {
            if (record_cursor_is(&cursor, readers[i].type)) {
                record_parse(&g->record, cursor.text, cursor.length);
                readers[i].read(g, &g->record);
                break;
            }
        }
    }
}

static gint compare_batches(gconstpointer a, gconstpointer b)
{
    const struct batch *one = a;
    const struct batch *other = b;

    if (one->core != other->core)
        return one->core < other->core ? -1 : 1;
    if (one->first != other->first)
        return one->first < other->first ? -1 : 1;
    return (one->time > other->time) - (one->time < other->time);
}

struct timeline *decode_timeline(const struct dump *dump)
{
    g_autoptr(GArray) batches = g_array_new(FALSE, FALSE, sizeof(struct batch));
    g_autoptr(GStringChunk) data = g_string_chunk_new(1 << 16);
    struct gathering g = {.batches = batches, .data = data};

    record_init(&g.record);
    gather(&g, dump->records);
    g.settled = g.timeline;
    g.wanted = false;
    if (dump->flushes)
        gather(&g, *dump->flushes);
    record_clear(&g.record);
    g_array_sort(batches, compare_batches);
    for (unsigned core = 0, at = 0; g.timeline && core < g.timeline->cores; core++) {
        struct replay *replay = replay_new(g.timeline, core);

        for (; at < batches->len && g_array_index(batches, struct batch, at).core == core; at++)
            replay_batch(replay, &g_array_index(batches, struct batch, at));
        replay_finish(replay, g.recorded[core]);
    }
    return g.timeline;
}
