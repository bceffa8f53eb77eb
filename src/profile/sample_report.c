/* Samples in a dump and in the table for people. Sampling may go on meanwhile, so each entry is
 * read under the lock, and totals are of the entries as they were read. */
#include "../base/arith.h"
#include "sampler.h"

#define HOTTEST 10

static bool read_hit(const struct cyclet_sampler *sampler, uint32_t at, struct cyclet_hit *out)
{
    uintptr_t key = cyclet_spin_lock();

    out->address = sampler->hits[at].address;
    out->node = sampler->hits[at].node;
    out->count = sampler->hits[at].count;
    cyclet_spin_unlock(key);
    return out->count;
}

static uint64_t read_dropped(const struct cyclet_sampler *sampler)
{
    uintptr_t key = cyclet_spin_lock();
    uint64_t dropped = sampler->dropped;

    cyclet_spin_unlock(key);
    return dropped;
}

#define TRIGGER_TEXT 80

static const char *trigger_text(char text[TRIGGER_TEXT], const struct cyclet_sampler *sampler)
{
    struct cyclet_buffer out = {text, text + TRIGGER_TEXT};
    char part[CYCLET_EVENT_TEXT];

    cyclet_append(&out,
                  sampler->event.counters ? cyclet_event_text(part, &sampler->event) : "timer");
    if (sampler->event.name)
        cyclet_append(&out, cyclet_modes_text(part, sampler->event.options));
    return text;
}

struct listing {
    struct cyclet_writer *out;
    const struct cyclet_sampler *sampler;
    unsigned written; /* how many of the node and those around it, from the root, have a record */
    uint64_t samples;
};

static void put_places(struct listing *list, const struct cyclet_node *node, unsigned depth)
{
    for (; list->written <= depth; list->written++) {
        const struct cyclet_node *place = node;

        for (unsigned up = depth - list->written; up && place->parent; up--)
            place = place->parent;
        cyclet_record(list->out, "place,p=p,in=P,kind=n,name=s", cyclet_node_number(place),
                      place->parent ? cyclet_node_number(place->parent) : 0,
                      place->parent ? CYCLET_NONE : ((const struct cyclet_root *)place)->kind,
                      place->name);
    }
}

static void put_hits(struct listing *list, const struct cyclet_node *node, unsigned depth)
{
    struct cyclet_hit hit;

    if (list->written > depth)
        list->written = depth;
    for (uint32_t at = 0; at < list->sampler->capacity; at++) {
        if (CYCLET_LOAD(list->sampler->hits[at].node) != node || !read_hit(list->sampler, at, &hit))
            continue;
        put_places(list, node, depth);
        cyclet_record(list->out, "sample,p=p,at=p,n=u", cyclet_node_number(node), hit.address,
                      (unsigned)hit.count);
        list->samples += hit.count;
    }
}

static void dump_sampler(struct cyclet_writer *out, const struct cyclet_sampler *sampler)
{
    struct listing list = {out, sampler, 0, 0};
    const struct cyclet_root *root;
    struct cyclet_cursor cursor;
    char name[TRIGGER_TEXT];

    /* A cursor passes over the roots, which have the samples from outside any region. */
    for (root = CYCLET_LOAD(cyclet_tree.roots); root; root = CYCLET_LOAD(root->next))
        put_hits(&list, &root->node, 0);
    cyclet_cursor_open(&cursor);
    while (cyclet_cursor_next(&cursor)) {
        if (root != cursor.root)
            list.written = 0;
        root = cursor.root;
        put_hits(&list, cursor.node, cursor.depth);
    }
    cyclet_cursor_close();
    cyclet_record(out, "sampling,event=s,period=u,n=q,dropped=Q,flags=U",
                  trigger_text(name, sampler), (unsigned)sampler->period, list.samples,
                  read_dropped(sampler), sampler->event.flags);
}

void cyclet_dump_samples(struct cyclet_feature *feature, struct cyclet_writer *out)
{
    (void)feature;
    for (unsigned i = 0; i < CYCLET_CORES; i++)
        if (CYCLET_LOAD(cyclet_samplers[i].hits))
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
    char name[TRIGGER_TEXT];

    cyclet_line_end(out);
    cyclet_put(out, "Samples of ");
    cyclet_put_name(out, trigger_text(name, sampler));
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
        cyclet_put_name(out, CYCLET_LOAD(hit->node->name));
        cyclet_line_end(out);
    }
}

void cyclet_print_samples(struct cyclet_feature *feature, struct cyclet_printer *printer)
{
    (void)feature;
    for (unsigned i = 0; i < CYCLET_CORES; i++)
        if (CYCLET_LOAD(cyclet_samplers[i].hits))
            print_sampler(&printer->line, &cyclet_samplers[i]);
}
