/* Samples, and the landmarks by which their addresses are named. */
#include "profile/sampler.h"
#include "replica/reader.h"

/* The library goes through the table once for each region. */
#define MOST_STEPS (UINT64_C(1) << 31)

struct samplers {
    struct cyclet_feature feature;
    unsigned count;
    struct cyclet_sampler each[];
};

struct landmarks {
    struct cyclet_feature feature;
    uint64_t code, constant, variable;
    bool functions;
};

static void dump_samplers(struct cyclet_feature *feature, struct cyclet_writer *out)
{
    const struct samplers *samplers = (const struct samplers *)feature;

    for (unsigned i = 0; i < samplers->count; i++) {
        cyclet_samplers[0] = samplers->each[i];
        cyclet_dump_samples(feature, out);
    }
}

static void dump_landmarks(struct cyclet_feature *feature, struct cyclet_writer *out)
{
    const struct landmarks *found = (const struct landmarks *)feature;

    cyclet_record(out, "image,code=q,constant=q,variable=q,functions=U", found->code,
                  found->constant, found->variable, found->functions);
}

/* Whether a word of an entry has been seen twice. */
static bool has_settled(struct replica *r, struct record hit, enum field field)
{
    return read_record(r, hit.range.address + entry_of(r, field), r->request.firmware->word,
                       "the samples")
        .instants;
}

/* An entry's address and region are written once, and its count is one word. So only an entry that
 * is new can be torn, and that is left out, as if it had come a moment later. */
static void copy_hits(struct replica *r, struct cyclet_sampler *sampler, uint64_t address)
{
    struct memory *memory = r->request.memory;
    struct range range = {address, sampler->capacity * ENTRY(hit, size)};
    GArray *hits = g_array_sized_new(FALSE, FALSE, sizeof(struct cyclet_hit), 1);
    struct record table = {0};

    if (!r->error && range.size && memory_admit(memory, range, range.size, &r->error))
        table = memory_latest(memory, range, "the samples", &r->error);
    for (uint64_t offset = 0; offset < table.range.size && !r->error; offset += ENTRY(hit, size)) {
        struct record record = part_at(r, table, offset);
        struct cyclet_hit hit = {NUMBER(record, hit, address),
                                 found_at(r->nodes, NUMBER(record, hit, node)),
                                 (uint32_t)NUMBER(record, hit, count)};

        if (!hit.count)
            continue;

        bool settled = has_settled(r, record, FIELD(hit, address));
        if (has_settled(r, record, FIELD(hit, node)) && settled && hit.node)
            g_array_append_val(hits, hit);
        else
            expect(r, r->mid_mark || !memory_is_still(memory), record, "a sample");
    }
    if ((uint64_t)hits->len * g_hash_table_size(r->nodes) > MOST_STEPS)
        fail(&r->error, FAILURE_FINAL, "regions times sampled addresses pass the limit of 2^31");
    sampler->capacity = hits->len;
    sampler->hits = (struct cyclet_hit *)(void *)g_array_free(hits, FALSE);
    g_ptr_array_add(r->owned, sampler->hits);
}

static void copy_samplers(struct replica *r)
{
    static const struct cyclet_hooks hooks = {.dump = dump_samplers};
    struct record all = read_variable(r, "cyclet_samplers");
    struct samplers *samplers = own(r, sizeof *samplers + r->cores->len * sizeof *samplers->each);

    (void)cyclet_feature_add(&hooks, &samplers->feature, 0);
    for (unsigned i = 0; i < r->cores->len; i++) {
        struct record record = part_at(r, all, i * ENTRY(sampler, size));
        struct cyclet_sampler *sampler = &samplers->each[samplers->count];
        uint64_t address = NUMBER(record, sampler, hits);

        if (!address)
            continue;
        copy_members(r, sampler, record, FIELD(sampler, size));
        copy_event(r, &sampler->event, part_of(r, record, FIELD(sampler, event), 0));
        copy_hits(r, sampler, address);
        samplers->count++;
    }
}

static uint64_t address_of(const struct replica *r, const char *name)
{
    const struct range *range = firmware_symbol(r->request.firmware, name);

    return range ? range->address : 0;
}

static void copy_landmarks(struct replica *r, uint64_t image)
{
    static const struct cyclet_hooks hooks = {.dump = dump_landmarks};
    struct landmarks *found = own(r, sizeof *found);

    (void)cyclet_feature_add(&hooks, &found->feature, 0);
    found->code = address_of(r, "cyclet_image_code");
    found->constant = address_of(r, "cyclet_image_constant");
    found->variable = address_of(r, "cyclet_image_variable");
    found->functions =
        number_at(r, read_record(r, image + ENTRY(image, has_functions), 1, "a feature"), 1);
}

void copy_samples(struct replica *r)
{
    if (r->features[CYCLET_LAYOUT_OF_IMAGE].bytes)
        copy_landmarks(r, r->features[CYCLET_LAYOUT_OF_IMAGE].range.address);
    if (r->features[CYCLET_LAYOUT_OF_SAMPLES].bytes)
        copy_samplers(r);
}
