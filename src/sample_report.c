/* Samples in a dump and in the table for people. Sampling may go on meanwhile, so each entry is
 * read under the lock, and totals are of the entries as they were read. */
#include "arith.h"
#include "results.h"
#include "sampler.h"

#define HOTTEST 10

static bool read_hit(const struct cyclet_sampler *sampler, uint32_t at, struct cyclet_hit *out)
{
    uintptr_t key = cyclet_hold();

    out->address = sampler->hits[at].address;
    out->node = sampler->hits[at].node;
    out->count = sampler->hits[at].count;
    cyclet_release(key);
    return out->count;
}

static uint64_t read_dropped(const struct cyclet_sampler *sampler)
{
    uintptr_t key = cyclet_hold();
    uint64_t dropped = sampler->dropped;

    cyclet_release(key);
    return dropped;
}

static void put_trigger(struct cyclet_line *line, const struct cyclet_sampler *sampler)
{
    if (!sampler->event.counters) {
        cyclet_put(line, "timer");
        return;
    }
    cyclet_put_event(line, &sampler->event);
    if (sampler->event.name)
        cyclet_put_modes(line, sampler->event.options);
}

struct listing {
    struct cyclet_writer *out;
    const struct cyclet_sampler *sampler;
    unsigned written; /* how many of the node and those around it, from the root, have a record */
    uint64_t samples;
};

static uintptr_t number_of(const struct cyclet_node *node)
{
    return ((uintptr_t)node - (uintptr_t)cyclet_session.pool.start) / 8;
}

static void put_places(struct listing *list, const struct cyclet_node *node, unsigned depth)
{
    for (; list->written <= depth; list->written++) {
        const struct cyclet_node *place = node;

        for (unsigned up = depth - list->written; up && place->parent; up--)
            place = place->parent;
        cyclet_record(list->out, "place");
        cyclet_field(list->out, "p", number_of(place));
        if (place->parent)
            cyclet_field(list->out, "in", number_of(place->parent));
        else /* a context begins with its root */
            cyclet_field(list->out, "kind", ((const struct cyclet_context *)place)->kind);
        cyclet_field_text(list->out, "name", CYCLET_GET(place->name));
        cyclet_record_end(list->out);
    }
}

static void put_hits(struct listing *list, const struct cyclet_node *node, unsigned depth)
{
    struct cyclet_hit hit;

    if (list->written > depth)
        list->written = depth;
    for (uint32_t at = 0; at < list->sampler->capacity; at++) {
        if (CYCLET_GET(list->sampler->hits[at].node) != node || !read_hit(list->sampler, at, &hit))
            continue;
        put_places(list, node, depth);
        cyclet_record(list->out, "sample");
        cyclet_field(list->out, "p", number_of(node));
        cyclet_field(list->out, "at", hit.address);
        cyclet_field(list->out, "n", hit.count);
        cyclet_record_end(list->out);
        list->samples += hit.count;
    }
}

static void dump_sampler(struct cyclet_writer *out, const struct cyclet_sampler *sampler)
{
    struct listing list = {out, sampler, 0, 0};
    const struct cyclet_context *context;
    struct cyclet_cursor cursor;
    struct cyclet_line name;

    /* A cursor passes over the roots, which have the samples from outside any region. */
    for (context = CYCLET_GET(cyclet_session.contexts); context;
         context = CYCLET_GET(context->next))
        put_hits(&list, &context->root, 0);
    cyclet_cursor_open(&cursor);
    while (cyclet_cursor_next(&cursor)) {
        if (context != cursor.context)
            list.written = 0;
        context = cursor.context;
        put_hits(&list, cursor.node, cursor.depth);
    }
    cyclet_cursor_close();

    cyclet_line_init(&name, NULL, NULL);
    put_trigger(&name, sampler);
    cyclet_record(out, "sampling");
    cyclet_field_text(out, "event", cyclet_line_text(&name));
    cyclet_field(out, "period", sampler->period);
    cyclet_field(out, "n", list.samples);
    cyclet_field_if(out, "dropped", read_dropped(sampler));
    cyclet_field_if(out, "flags", sampler->event.flags);
    cyclet_record_end(out);
}

void cyclet_dump_samples(struct cyclet_writer *out)
{
    for (unsigned i = 0; i < CYCLET_CORES; i++)
        if (CYCLET_GET(cyclet_samplers[i].hits))
            dump_sampler(out, &cyclet_samplers[i]);
}

/* Fills `hottest` in falling order, and returns the number of samples. */
static uint64_t rank(const struct cyclet_sampler *sampler, struct cyclet_hit hottest[HOTTEST + 1])
{
    struct cyclet_hit hit;
    uint64_t samples = 0;

    cyclet_clear(hottest, (HOTTEST + 1) * sizeof hit);
    for (uint32_t at = 0; at < sampler->capacity; at++) {
        unsigned place = HOTTEST;

        if (!read_hit(sampler, at, &hit))
            continue;
        samples += hit.count;
        for (; place && hottest[place - 1].count < hit.count; place--)
            cyclet_copy(&hottest[place], &hottest[place - 1], sizeof hit);
        cyclet_copy(&hottest[place], &hit, sizeof hit);
    }
    return samples;
}

static void print_sampler(struct cyclet_line *out, const struct cyclet_sampler *sampler)
{
    struct cyclet_hit hottest[HOTTEST + 1];
    uint64_t samples = rank(sampler, hottest);

    cyclet_line_end(out);
    cyclet_put(out, "Samples of ");
    put_trigger(out, sampler);
    cyclet_put(out, sampler->event.flags ? " (doubtful): " : ": ");
    cyclet_put_number(out, samples);
    cyclet_put(out, " kept, ");
    cyclet_put_number(out, read_dropped(sampler));
    cyclet_put(out, " dropped");
    cyclet_line_end(out);
    for (const struct cyclet_hit *hit = hottest; hit < hottest + HOTTEST && hit->count; hit++) {
        uint64_t thousandths = cyclet_scale(hit->count, 1000, samples);

        cyclet_pad(out, thousandths < 100 ? 2 : thousandths < 1000);
        cyclet_put_fixed(out, thousandths, 1);
        cyclet_put(out, "%  0x");
        cyclet_put_hex(out, hit->address);
        cyclet_put(out, "  in ");
        cyclet_put_name(out, CYCLET_GET(hit->node->name));
        cyclet_line_end(out);
    }
}

void cyclet_print_samples(struct cyclet_line *out)
{
    for (unsigned i = 0; i < CYCLET_CORES; i++)
        if (CYCLET_GET(cyclet_samplers[i].hits))
            print_sampler(out, &cyclet_samplers[i]);
}
