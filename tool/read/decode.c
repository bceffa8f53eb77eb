/* Records refer to each other by number. Where the record behind a number was lost, a stand-in
 * takes its place, so that the records which survive keep their figures. */
#include "read/decode.h"

#include <inttypes.h>
#include <string.h>

#include "model/meaning.h"
#include "model/units.h"
#include "model/words.h"
#include "read/deadline_decode.h"
#include "read/histogram_decode.h"
#include "read/record.h"
#include "read/samples_decode.h"
#include "read/timeline_decode.h"

struct decoder {
    struct dump *dump;
    struct profile *profile;
    struct record record;
    uint64_t line;
    GHashTable *events, *metrics, *contexts, *regions; /* by number */
    struct histogram_reader histograms;
    const struct column *timer;
    uint64_t timer_hz;
    GHashTable *deadlines;
    bool shifted; /* the clock's rate has changed */
};

static gpointer key_of(uint64_t number)
{
    return GSIZE_TO_POINTER(number);
}

/* Reads the number that a record gives itself. */
static gpointer new_key(struct decoder *d, GHashTable *table, const char *field)
{
    gpointer key = key_of(record_number(&d->record, field));

    d->record.malformed |= g_hash_table_contains(table, key);
    return key;
}

static const char *stand_in(struct decoder *d, const char *what, uint64_t number)
{
    g_autofree char *name = g_strdup_printf("(lost %s %" PRIu64 ")", what, number);

    dump_note(d->dump, "line %" PRIu64 ": the name of its %s is lost, and shows as %s", d->line,
              what, name);
    return profile_keep(d->profile, name);
}

static struct column *column_for(struct decoder *d, bool event, uint64_t number)
{
    GHashTable *table = event ? d->events : d->metrics;
    struct column *column = g_hash_table_lookup(table, key_of(number));

    if (!column) {
        struct column like = {.kind = event ? COLUMN_EVENT : COLUMN_RATIO,
                              .name = stand_in(d, event ? "event" : "metric", number),
                              .flags = FLAG_LOST};

        column = profile_add_column(d->profile, &like);
        g_hash_table_insert(table, key_of(number), column);
    }
    return column;
}

static struct context *context_for(struct decoder *d, uint64_t number)
{
    struct context *context = g_hash_table_lookup(d->contexts, key_of(number));

    if (!context) {
        context = profile_context(d->profile, d->profile->cpu, UINT64_MAX,
                                  stand_in(d, "context", number));
        g_hash_table_insert(d->contexts, key_of(number), context);
    }
    return context;
}

/* A lost region is taken to be outermost, in the context that was named last. */
static struct region *region_for(struct decoder *d, uint64_t number)
{
    struct region *region = g_hash_table_lookup(d->regions, key_of(number));
    GPtrArray *contexts = d->profile->contexts;

    if (!region) {
        struct context *context =
            contexts->len ? contexts->pdata[contexts->len - 1] : context_for(d, 0);

        region = profile_region(d->profile, &context->root, stand_in(d, "region", number));
        g_hash_table_insert(d->regions, key_of(number), region);
    }
    return region;
}

static void read_begin(struct decoder *d, struct record *record)
{
    struct profile *profile = d->profile;
    const char *error = record_text_if(record, "error");

    record->malformed |= profile->cpu || profile->contexts->len;
    if (record->malformed)
        return;
    profile->cpu = profile_keep(profile, record_text(record, "cpu"));
    profile->source = profile_keep(profile, record_text_if(record, "source"));
    profile->label = profile_keep(profile, record_text_if(record, "label"));
    profile->hz = record_number_if(record, "hz");
    profile->passes = record_number_if(record, "passes");
    profile->unbalanced = record_number_if(record, "unbalanced");
    profile->lost = record_number_if(record, "lost");
    profile->causes |= record_word_if(record, "causes");
    if (error)
        dump_refuse(d->dump, d->line, "the target has no results, as %s%s",
                    *error ? "cyclet_start failed: " : "it did not call cyclet_start", error);
}

static void define_column(struct decoder *d, GHashTable *table, const char *field,
                          struct column like)
{
    gpointer key = new_key(d, table, field);
    g_autofree char *numbered = NULL;

    like.name = record_text(&d->record, "name");
    like.note = record_text_if(&d->record, "note");
    if (d->record.malformed)
        return;
    /* Reports are keyed by name, and events chosen by constant may share one. */
    if (profile_find_column(d->profile, &(struct column){.kind = like.kind, .name = like.name}))
        numbered = g_strdup_printf("%s#%u", like.name, d->profile->columns->len);
    like.name = numbered ? numbered : like.name;
    g_hash_table_insert(table, key, profile_add_column(d->profile, &like));
}

static void read_event(struct decoder *d, struct record *record)
{
    struct column like = {.kind = COLUMN_EVENT};

    like.portable = record_text_if(record, "portable");
    like.modes = record_word_if(record, "modes");
    like.flags = record_word_if(record, "flags");
    if (like.flags & CYCLET_FLAG_WRAPPED)
        d->profile->causes |= (uint32_t)CYCLET_CAUSE_UNPOLLED_TICK >> CYCLET_CAUSE_SHIFT;
    define_column(d, d->events, "e", like);
}

static void read_metric(struct decoder *d, struct record *record)
{
    uint64_t kind = record_number(record, "kind");
    struct column like = {.kind = COLUMN_RATIO};

    if (kind <= COLUMN_SHARE - COLUMN_RATIO)
        like.kind = (enum column_kind)(COLUMN_RATIO + kind);
    if (record_has(record, "note"))
        like.flags = CYCLET_FLAG_UNAVAILABLE;
    if (record_has(record, "per"))
        like.per = g_hash_table_lookup(d->events, key_of(record_number(record, "per")));
    if (record_has(record, "plus"))
        like.plus = g_hash_table_lookup(d->events, key_of(record_number(record, "plus")));
    like.higher_is_better = record_number_if(record, "higher");
    if (record_has(record, "of"))
        like.of = g_hash_table_lookup(d->events, key_of(record_number(record, "of")));
    define_column(d, d->metrics, "m", like);
}

static void read_slot(struct decoder *d, struct record *record)
{
    struct column *event = g_hash_table_lookup(d->events, key_of(record_number(record, "e")));
    uint64_t overhead = record_number(record, "overhead");

    if (event && !event->calibrated && !record->malformed) {
        event->calibrated = true;
        event->overhead = overhead;
        event->counter = record_number_if(record, "counter");
        event->code = record_number_if(record, "code");
    }
}

static void read_context(struct decoder *d, struct record *record)
{
    gpointer key = new_key(d, d->contexts, "c");
    uint64_t kind = record_number(record, "kind");
    const char *name = record_text(record, "name");

    if (!record->malformed)
        g_hash_table_insert(d->contexts, key,
                            profile_context(d->profile, d->profile->cpu, kind, name));
}

static void read_region(struct decoder *d, struct record *record)
{
    gpointer key = new_key(d, d->regions, "r");
    uint64_t context = record_number(record, "c");
    uint64_t outer = record_number_if(record, "in");
    uint64_t calls = record_number(record, "calls");
    uint32_t flags = record_word_if(record, "flags");
    const char *name = record_text(record, "name");

    if (record->malformed)
        return;
    struct region *root = &context_for(d, context)->root;
    struct region *parent = record_has(record, "in") ? region_for(d, outer) : root;
    struct region *region = parent ? profile_region(d->profile, parent, name) : NULL;
    if (!region)
        return;
    g_hash_table_insert(d->regions, key, region);
    region->places++;
    region->calls = add_up(region->calls, calls);
    region->flags |= flags;
}

static void add_figure(struct decoder *d, const char *field, struct figure *part)
{
    uint64_t region_number = record_number(&d->record, "r");
    uint64_t column_number = record_number(&d->record, field);

    part->samples = record_number(&d->record, "n");
    part->flags = record_word_if(&d->record, "flags");
    part->places = 1;
    if (d->record.malformed)
        return;

    struct column *column = column_for(d, *field == 'e', column_number);
    struct region *region = region_for(d, region_number);
    figure_infer_outermost(part);
    if (region && column)
        figure_add(figure_to_fill(d->profile, region, column), part, false);
}

static void read_count(struct decoder *d, struct record *record)
{
    struct figure part = {.whole = record_has(record, "min")};

    part.per = record_number(record, "n");
    record->malformed |= record_number_if(record, "inner") > part.per;
    part.per -= record_number_if(record, "inner");
    part.total = record_number(record, "total");
    part.self = record_number(record, "self");
    part.stamp = record_word_if(record, "at");
    if (part.whole) {
        part.min = record_number(record, "min");
        part.max = record_number(record, "max");
        part.last = record_number(record, "last");
    }
    add_figure(d, "e", &part);
}

static void read_ratio(struct decoder *d, struct record *record)
{
    struct figure part = {.total = record_number(record, "of")};

    part.per = record_number(record, "per");
    add_figure(d, "m", &part);
}

static void read_elapsed(struct decoder *d, struct record *record)
{
    struct elapsed part = {.places = 1};
    uint64_t number = record_number(record, "r");

    part.interruptions = record_number(record, "interruptions");
    part.flags = record_word_if(record, "flags");
    if (record_has(record, "e")) {
        part.total = record_number(record, "total");
        part.event = column_for(d, true, record_number(record, "e"));
    }

    struct region *region = record->malformed ? NULL : region_for(d, number);
    if (region)
        elapsed_add(&region->elapsed, &part);
}

static void read_timer(struct decoder *d, struct record *record)
{
    uint64_t event = record_number(record, "e");

    d->timer_hz = record_number(record, "hz");
    d->timer = record->malformed ? NULL : column_for(d, true, event);
}

static void read_shift(struct decoder *d, struct record *record)
{
    uint64_t number = record_number(record, "r");
    uint64_t own = record_number_if(record, "own");
    uint64_t away = record_number_if(record, "away");
    uint32_t flags = record_word_if(record, "flags");
    struct region *region = record->malformed ? NULL : region_for(d, number);

    d->shifted = true;
    if (region) {
        region->shift.own += own;
        region->shift.away += away;
        region->shift.flags |= flags;
    }
}

static struct region *region_of_record(struct decoder *d)
{
    uint64_t number = record_number(&d->record, "r");

    return d->record.malformed ? NULL : region_for(d, number);
}

static void read_worst(struct decoder *d, struct record *record)
{
    struct region *region = region_of_record(d);

    if (region)
        decode_worst(d->profile, region, record);
}

static void read_other(struct decoder *d, struct record *record)
{
    struct region *region = region_of_record(d);

    if (region)
        decode_other(d->profile, region, record);
}

static void read_deadline(struct decoder *d, struct record *record)
{
    decode_deadline(d->profile, d->deadlines, record);
}

static void read_units(struct decoder *d, struct record *record)
{
    uint64_t count = record_number_if(record, "n");
    const char *unit = record_text(record, "name");
    struct region *region = region_of_record(d);

    if (region) {
        region->unit = profile_keep(d->profile, unit);
        region->units = count;
    }
}

static void read_open(struct decoder *d, struct record *record)
{
    uint64_t calls = record_number(record, "calls");
    bool running = record_number_if(record, "running");
    struct region *region = region_of_record(d);

    if (region) {
        region->open = add_up(region->open, calls);
        region->running |= running;
    }
}

static void read_load(struct decoder *d, struct record *record)
{
    struct load load = {.cpu = d->profile->cpu, .name = record_text(record, "name")};
    uint64_t number = record_number(record, "e");

    load.kind = record_number(record, "kind");
    load.runs = record_number(record, "runs");
    load.total = record_number(record, "total");
    load.flags = record_word_if(record, "flags");
    load.event = record->malformed ? NULL : column_for(d, true, number);
    if (load.event)
        profile_add_load(d->profile, &load);
}

static void read_bin(struct decoder *d, struct record *record)
{
    decode_bin(&d->histograms, record);
}

static void read_histogram(struct decoder *d, struct record *record)
{
    bool timed = record_number_if(record, "elapsed");
    uint64_t number = timed ? 0 : record_number(record, "e");
    struct histogram_heading heading = decode_histogram_heading(&d->histograms, record);
    const struct column *event = record->malformed ? NULL
                                 : timed           ? &elapsed_column
                                                   : column_for(d, true, number);

    if (event && !decode_histogram(&d->histograms, d->profile, &heading, event))
        dump_note(d->dump, "line %" PRIu64 ": the histogram of '%s' is lost", d->line,
                  heading.region);
}

static const struct {
    const char *type;
    void (*read)(struct decoder *d, struct record *record);
} readers[] = {
    {"count", read_count}, {"ratio", read_ratio},         {"region", read_region},
    {"bin", read_bin},     {"histogram", read_histogram}, {"context", read_context},
    {"slot", read_slot},   {"event", read_event},         {"metric", read_metric},
    {"begin", read_begin}, {"elapsed", read_elapsed},     {"load", read_load},
    {"timer", read_timer}, {"shift", read_shift},         {"worst", read_worst},
    {"other", read_other}, {"deadline", read_deadline},   {"units", read_units},
    {"open", read_open},
};

static void read_records(struct decoder *d)
{
    struct record_cursor cursor = {.records = d->dump->records};
    struct sample_reader samples = {0};

    while (!d->dump->refusal && record_cursor_next(&cursor)) {
        d->line = cursor.line;
        record_parse(&d->record, cursor.text, cursor.length);
        for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
            if (!strcmp(d->record.type, readers[i].type)) {
                readers[i].read(d, &d->record);
                break;
            }
        }
        sample_reader_take(&samples, d->profile, &d->record);
        if (d->record.malformed)
            dump_note(d->dump, "line %" PRIu64 ": the %s record is malformed", d->line,
                      d->record.type);
        if (d->profile->excess)
            dump_refuse(d->dump, d->line, "the dump passes the limit of %s", d->profile->excess);
    }
    sample_reader_finish(&samples, d->profile);
}

/* Gives a figure the flags of its region and event, and notes it if a record of it is missing. */
static void settle(struct decoder *d, struct region *region, const struct column *column)
{
    struct figure *figure = figure_to_fill(d->profile, region, column);
    uint32_t flags = region->flags | column->flags;

    if (!(flags & CYCLET_FLAG_UNAVAILABLE) && figure->places < MAX(region->places, 1)) {
        g_autoptr(GString) place = g_string_new(NULL);

        put_place(place, d->profile, region);
        dump_note(d->dump, "lost: %s of '%s'", column->name, place->str);
        flags |= FLAG_LOST;
    }
    figure_add(figure, &(struct figure){.flags = flags}, false);
    figure_one_run(figure);
    d->profile->unexplained |= figure->flags;
}

struct profile *decode_dump(struct dump *dump)
{
    g_autoptr(GHashTable) events = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) metrics = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) contexts = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) regions = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) bins = g_array_new(FALSE, FALSE, sizeof(struct bin));
    g_autoptr(GHashTable) deadlines = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    struct profile *profile = profile_new();
    struct decoder d = {.dump = dump,
                        .profile = profile,
                        .events = events,
                        .metrics = metrics,
                        .contexts = contexts,
                        .regions = regions,
                        .histograms = {.bins = bins},
                        .deadlines = deadlines};

    record_init(&d.record);
    read_records(&d);
    record_clear(&d.record);
    if (dump->refusal) {
        profile_free(profile);
        return NULL;
    }
    profile->timeline = decode_timeline(dump);
    if (profile->timeline && !dump->records->len)
        profile->cpu = profile_keep(profile, profile->timeline->cpu);
    if (!profile->cpu)
        dump_note(dump, "lost: the CPU's name, the clock rate and the label");
    for (unsigned i = 0; i < profile->regions->len; i++) {
        struct region *region = profile->regions->pdata[i];

        region->flags |= region->places ? 0 : FLAG_LOST;
        for (unsigned j = 0; j < profile->columns->len; j++)
            settle(&d, region, profile->columns->pdata[j]);
    }
    settle_deadlines(profile, deadlines, !d.shifted || d.timer);
    profile->unexplained &= ~flags_of_causes(profile->causes);
    if (d.shifted && !d.timer)
        profile->causes |= CAUSE_CLOCK_CHANGED;
    profile_add_meanings(profile);
    profile_add_time(profile, d.timer, d.timer_hz);
    profile_add_units(profile);
    if (profile->excess) {
        dump_refuse(dump, d.line, "the dump passes the limit of %s", profile->excess);
        profile_free(profile);
        return NULL;
    }
    profile->runs = 1;
    profile->partial = dump->faults;
    return profile;
}
