#include "run/run_dump.h"

#include <inttypes.h>

#include "model/hottest.h"
#include "model/words.h"
#include "util/dump_writer.h"

#define LONGEST_NAME 4000 /* characters; a C++ template can pass what a record holds */

struct dumping {
    struct dump_writer out;
    const struct run *run;
    struct symbols *symbols;
    bool cut_short;
    GHashTable *numbers; /* of the functions that have a record, by name */
    GHashTable *tasks;   /* how many have begun in each function, by name */
};

static char *name_of(const struct dumping *d, uint64_t address)
{
    const char *name = symbols_find(d->symbols, address).function;

    if (!name)
        return g_strdup_printf("0x%" PRIx64, address);
    if (g_utf8_strlen(name, -1) <= LONGEST_NAME)
        return g_strdup(name);

    g_autofree char *head = g_utf8_substring(name, 0, LONGEST_NAME);
    return g_strdup_printf("%s...%08x", head, g_str_hash(name));
}

/* A call that never returns, such as that of exit or of a task, is whole when the program ends. It
 * is cut if the program was, or if other calls of it did return: it then lowers their mean. */
static uint32_t flags_of(const struct dumping *d, const struct outcome_node *node)
{
    bool cut = (node->notes & NOTE_UNFINISHED) && (d->cut_short || node->whole);

    return (cut ? CYCLET_FLAG_OPEN : 0) |
           (node->notes & NOTE_GUESSED ? CYCLET_FLAG_UNBALANCED : 0) |
           (node->notes & NOTE_TOO_DEEP ? CYCLET_FLAG_TOO_DEEP : 0);
}

static void put_heading(struct dumping *d, const char *machine)
{
    uint32_t flags = 0;

    for (unsigned i = 0; i < d->run->outcome->nodes; i++)
        flags |= flags_of(d, &d->run->nodes[i]);
    dump_put_record(&d->out, "begin");
    dump_put_text(&d->out, "cpu", machine);
    dump_put_text(&d->out, "source", "QEMU");
    dump_put_number(&d->out, "passes", 1);
    dump_put_number_if(&d->out, "causes",
                       (flags & CYCLET_FLAG_OPEN ? CAUSE_RUN_ENDED : 0) |
                           (flags & CYCLET_FLAG_UNBALANCED ? CAUSE_RUN_GUESSED : 0) |
                           (flags & CYCLET_FLAG_TOO_DEEP ? CAUSE_RUN_TOO_LARGE : 0));
    dump_put_record(&d->out, "event");
    dump_put_number(&d->out, "e", 0);
    dump_put_text(&d->out, "name", "instructions");
    dump_put_text(&d->out, "portable", "instructions");
}

/* A task is named after the function in which it began. */
static char *task_name(struct dumping *d, uint64_t began_at)
{
    char *function = name_of(d, began_at);
    unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(d->tasks, function)) + 1;
    char *name = count > 1 ? g_strdup_printf("%s#%u", function, count) : g_strdup(function);

    g_hash_table_insert(d->tasks, function, GUINT_TO_POINTER(count));
    return name;
}

static void put_context(struct dumping *d, unsigned index)
{
    uint64_t began_at = d->run->nodes[index].function;
    g_autofree char *task = index && began_at != NOWHERE ? task_name(d, began_at) : NULL;

    dump_put_record(&d->out, "context");
    dump_put_number(&d->out, "c", index);
    if (task) {
        dump_put_number(&d->out, "kind", CYCLET_CONTEXT_TASK);
        dump_put_text(&d->out, "name", task);
    } else {
        dump_put_number(&d->out, "kind", index ? CYCLET_CONTEXT_HANDLERS : CYCLET_CONTEXT_MAIN);
        dump_put_text(&d->out, "name", index ? "interrupt" : "main");
    }
}

static void put_function(struct dumping *d, uint64_t address, const char *name)
{
    unsigned number = g_hash_table_size(d->numbers) + 1;
    struct spot spot;

    if (g_hash_table_contains(d->numbers, name))
        return;
    symbols_find_entry(d->symbols, address, &spot);
    dump_put_record(&d->out, "function");
    dump_put_number(&d->out, "f", number);
    dump_put_text(&d->out, "name", name);
    dump_put_text(&d->out, "file", spot.file);
    dump_put_number_if(&d->out, "line", spot.line);
    g_hash_table_insert(d->numbers, g_strdup(name), GUINT_TO_POINTER(number));
}

static void put_region(struct dumping *d, unsigned index, unsigned context)
{
    const struct outcome_node *node = &d->run->nodes[index];
    g_autofree char *name = name_of(d, node->function);

    put_function(d, node->function, name);
    dump_put_record(&d->out, "region");
    dump_put_number(&d->out, "r", index);
    dump_put_number(&d->out, "c", context);
    if (node->parent != context)
        dump_put_number(&d->out, "in", node->parent);
    dump_put_number(&d->out, "calls", node->calls);
    dump_put_number_if(&d->out, "flags", flags_of(d, node));
    dump_put_text(&d->out, "name", name);

    dump_put_record(&d->out, "count");
    dump_put_number(&d->out, "r", index);
    dump_put_number(&d->out, "e", 0);
    dump_put_number(&d->out, "n", node->calls);
    dump_put_number_if(&d->out, "inner", node->calls - node->outermost);
    dump_put_number(&d->out, "total", node->total);
    dump_put_number(&d->out, "self", node->self);
    dump_put_number(&d->out, "min", node->min);
    dump_put_number(&d->out, "max", node->max);
    dump_put_number(&d->out, "last", node->last);
    dump_put_number(&d->out, "at", (uint32_t)node->ended_at);
}

static void put_trees(struct dumping *d)
{
    unsigned *roots = g_new0(unsigned, d->run->outcome->nodes);

    for (unsigned i = 0; i < d->run->outcome->nodes; i++) {
        uint64_t parent = d->run->nodes[i].parent;

        roots[i] = parent == NOWHERE ? i : roots[parent];
        if (parent == NOWHERE)
            put_context(d, i);
        else
            put_region(d, i, roots[i]);
    }
    g_free(roots);
}

static void put_lines(struct dumping *d)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(struct hot));
    g_autoptr(GStringChunk) names = g_string_chunk_new(4096);

    for (unsigned i = 0; i < d->run->outcome->addresses; i++) {
        const struct outcome_address *counted = &d->run->addresses[i];
        struct hot line = {symbols_find(d->symbols, counted->address), .count = counted->count};

        if (!line.spot.function || !line.spot.file)
            continue;

        g_autofree char *name = name_of(d, counted->address);
        line.spot.function = g_string_chunk_insert_const(names, name);
        g_array_append_val(lines, line);
    }
    hottest_rank(lines, 0);
    for (unsigned i = 0; i < lines->len; i++) {
        const struct hot *line = &g_array_index(lines, struct hot, i);
        unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(d->numbers, line->spot.function));

        if (!number)
            continue;
        dump_put_record(&d->out, "line");
        dump_put_number(&d->out, "f", number);
        dump_put_text(&d->out, "file", line->spot.file);
        dump_put_number(&d->out, "line", line->spot.line);
        dump_put_number(&d->out, "n", line->count);
    }
}

void run_dump(GString *lines, const struct run *run, struct symbols *symbols, const char *machine,
              bool cut_short)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) tasks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct dumping d = {{0}, run, symbols, cut_short, numbers, tasks};

    dump_writer_init(&d.out, lines, 0);
    put_heading(&d, machine);
    put_trees(&d);
    put_lines(&d);
    dump_writer_finish(&d.out);
}
