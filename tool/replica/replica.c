/* The session, and the order in which the rest is copied. */
#include <cyclet/dump.h>
#include <inttypes.h>
#include <string.h>

#include "base/pool.h"
#include "gate/review.h"
#include "replica/reader.h"
#include "session/error.h"
#include "session/session.h"

#define MOST_DUMP_MIB 256

/* A record takes up to twice the room on the host, and the hash tables take a share of the whole.
 */
#define GROWTH 3
#define SPARE_ROOM (1 << 16)

GArray *replica_variables(const struct firmware *firmware)
{
    static const char *const names[] = {"cyclet_session",  "cyclet_pool",        "cyclet_plan",
                                        "cyclet_tree",     "cyclet_cores",       "cyclet_unit",
                                        "cyclet_features", "cyclet_causes",      "cyclet_label",
                                        "cyclet_timer",    "cyclet_declared_hz", "cyclet_samplers"};
    GArray *ranges = g_array_new(FALSE, FALSE, sizeof(struct range));

    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const struct range *range = firmware_symbol(firmware, names[i]);

        if (range && range->size)
            g_array_append_vals(ranges, range, 1);
    }
    return ranges;
}

static void tell_of_failed_start(struct replica *r)
{
    struct record fault = read_variable(r, "cyclet_last_fault");
    struct record subject = part_of(r, fault, FIELD(fault, subject), 0);
    uint64_t length = MIN(NUMBER(subject, slice, length), MOST_TEXT);

    memset(&cyclet_last_fault, 0, sizeof cyclet_last_fault);
    copy_members(r, &cyclet_last_fault, fault, FIELD(fault, error));
    if (length) {
        struct record text = read_record(r, NUMBER(subject, slice, text), length, "an error");

        cyclet_last_fault.subject =
            (struct cyclet_slice){(const char *)text.bytes, text.range.size};
    }
    if (cyclet_last_fault.error == CYCLET_ERR_MEMORY)
        fail(&r->error, FAILURE_NOT_STARTED, "cyclet_start failed: it needs more memory");
    else if (cyclet_last_fault.error < 0)
        fail(&r->error, FAILURE_NOT_STARTED, "cyclet_start failed: %s", cyclet_error());
    else
        fail(&r->error, FAILURE_NOT_STARTED, "cyclet_start has not returned yet");
}

/* False unless this program has started in the target's memory. */
static bool check_session(struct replica *r)
{
    const struct firmware *firmware = r->request.firmware;
    uint64_t layout = firmware_symbol(firmware, "cyclet_layout")->address;

    if (read_layout(r, layout) != CYCLET_LAYOUT_OF_CORE ||
        ENTRY(build, version) != CYCLET_LAYOUT_VERSION)
        return fail(&r->error, FAILURE_FINAL,
                    "%s has a layout of version %" PRIu64 ", and this cyclet reads version %d",
                    firmware->path, ENTRY(build, version), CYCLET_LAYOUT_VERSION);
    if (!ENTRY(build, cores))
        return fail(&r->error, FAILURE_FINAL,
                    "%s is for Linux, whose threads a probe cannot read: have it write a dump",
                    firmware->path);

    struct record session = read_variable(r, "cyclet_session");
    uint64_t noted = NUMBER(session, session, layout);
    if (noted != layout)
        return fail(&r->error, FAILURE_NOT_STARTED,
                    noted ? "cyclet's memory is not as %s would leave it: the target runs another "
                            "program, or has not started"
                          : "the target has not called cyclet_start, was reset, or does not run %s",
                    firmware->path);
    if (!NUMBER(session, session, started))
        tell_of_failed_start(r);
    return !r->error;
}

static void open_pool(struct replica *r)
{
    struct record pool = read_variable(r, "cyclet_pool");
    struct record arena = part_of(r, pool, FIELD(pool, arena), 0);
    uint64_t start = NUMBER(pool, pool, start);
    uint64_t used = NUMBER(arena, arena, next) - start;
    struct range block = {start, NUMBER(arena, arena, end) - start};

    if (!r->error && memory_admit(r->request.memory, block, used, &r->error))
        cyclet_pool_init(own(r, GROWTH * used + SPARE_ROOM), GROWTH * used + SPARE_ROOM);
}

static void find_features(struct replica *r)
{
    g_autoptr(GHashTable) seen = NULL;
    unsigned word = r->request.firmware->word;
    uint64_t address = number_at(r, read_variable(r, "cyclet_features"), word);
    uint64_t size = extent_of(r, FIELD(feature, next));

    for (struct record feature; (feature = read_listed(r, &seen, address, size, "a feature")).bytes;
         address = NUMBER(feature, feature, next)) {
        struct range hooks = {NUMBER(feature, feature, hooks), extent_of(r, FIELD(hooks, layout))};
        uint64_t layout = NUMBER(memory_constant(r->request.memory, hooks, "a feature", &r->error),
                                 hooks, layout);
        unsigned owner = layout ? read_layout(r, layout) : CYCLET_LAYOUT_OF_CORE;

        if (owner < CYCLET_LAYOUT_OWNERS)
            r->features[owner] = feature;
        else
            fail(&r->error, FAILURE_FINAL, "%s uses a feature that is newer than this cyclet",
                 r->request.firmware->path);
    }
}

/* A label may lie on the heap, which is not read, and the figures are good without it. */
static void copy_label(struct replica *r)
{
    uint64_t address = number_at(r, read_variable(r, "cyclet_label"), r->request.firmware->word);
    g_autoptr(GError) error = NULL;
    const char *label = address ? memory_text(r->request.memory, address, &error) : NULL;

    cyclet_set_label(error ? "(out of reach)" : label);
}

static void forget_all(void)
{
    memset(&cyclet_session, 0, sizeof cyclet_session);
    memset(&cyclet_plan, 0, sizeof cyclet_plan);
    memset(&cyclet_tree, 0, sizeof cyclet_tree);
    memset(&cyclet_unit, 0, sizeof cyclet_unit);
    memset(cyclet_cores, 0, sizeof cyclet_cores);
    cyclet_features = NULL;
}

struct replica *replica_load(const struct replica_request *request, GError **error)
{
    static void (*const steps[])(struct replica *) = {
        copy_cores,     open_pool,     find_features, copy_plan,  copy_watches,
        copy_trees,     copy_contexts, check_names,   copy_tasks, copy_samples,
        copy_deadlines, copy_units,    copy_timeline, copy_label};
    struct replica *r = g_new0(struct replica, 1);

    r->request = *request;
    memset(r->entries, 0xff, sizeof r->entries);
    r->owned = g_ptr_array_new_with_free_func(g_free);
    r->nodes = g_hash_table_new(NULL, NULL);
    r->contexts = g_hash_table_new(NULL, NULL);
    r->torn_names = g_hash_table_new(g_str_hash, g_str_equal);
    r->open = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    r->cores = g_array_new(FALSE, FALSE, sizeof(struct record));
    r->open_calls = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    forget_all();
    if (check_session(r))
        for (size_t i = 0; i < G_N_ELEMENTS(steps) && !r->error; i++)
            steps[i](r);
    if (!r->error)
        return r;
    if (r->mid_mark && r->error->code == FAILURE_CORRUPT)
        g_prefix_error(&r->error, "the target stopped in the middle of a mark, and ");
    g_propagate_error(error, r->error);
    replica_free(r);
    return NULL;
}

void replica_free(struct replica *r)
{
    if (!r)
        return;
    g_ptr_array_unref(r->owned);
    g_hash_table_unref(r->nodes);
    g_hash_table_unref(r->contexts);
    g_hash_table_unref(r->torn_names);
    g_hash_table_unref(r->open_calls);
    g_array_unref(r->open);
    g_array_unref(r->cores);
    g_free(r);
}

bool replica_is_torn(const struct replica *r)
{
    return r->torn;
}

bool replica_update_pauses(const struct replica *r, struct pauses *pauses)
{
    bool had_any = pauses->any;

    if (!r->paused)
        g_hash_table_remove_all(pauses->regions);
    for (unsigned i = 0; r->counts_halt && i < r->open->len; i++)
        g_hash_table_add(pauses->regions, GSIZE_TO_POINTER(g_array_index(r->open, uint64_t, i)));
    pauses->any = r->paused || r->counts_halt;
    pauses->stamp = r->stamp;
    return had_any || pauses->any;
}

static void append(void *user, const char *text, size_t length)
{
    GString *dump = user;

    if (dump->len >> 20 < MOST_DUMP_MIB)
        g_string_append_len(dump, text, (gssize)length);
}

GString *replica_dump(struct replica *r, GError **error)
{
    g_autoptr(GString) dump = g_string_new(NULL);

    (void)r; /* it is in the library's variables */
    (void)cyclet_dump(append, dump);
    if (dump->len >> 20 < MOST_DUMP_MIB)
        return g_steal_pointer(&dump);
    fail(error, FAILURE_FINAL, "the results pass the limit of %d MiB", MOST_DUMP_MIB);
    return NULL;
}
