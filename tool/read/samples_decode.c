#include "read/samples_decode.h"

#include <inttypes.h>
#include <string.h>

static struct region *place_for(struct sample_reader *reader, struct profile *profile,
                                uint64_t number)
{
    struct region *place = g_hash_table_lookup(reader->places, GSIZE_TO_POINTER(number));

    return place ? place
                 : &profile_context(addresses_of(profile)->places, profile->cpu, UINT64_MAX,
                                    "(lost region)")
                        ->root;
}

static void read_image(struct sample_reader *reader, struct profile *profile, struct record *record)
{
    struct landmarks landmarks;

    (void)reader;
    landmarks.code = record_number(record, "code");
    landmarks.constant = record_number(record, "constant");
    landmarks.variable = record_number(record, "variable");
    landmarks.functions = record_number_if(record, "functions");
    landmarks.entry = record_number_if(record, "entry");
    landmarks.bias = record_number_if(record, "bias");
    landmarks.build = record_number_if(record, "build");
    landmarks.known = !record->malformed;
    addresses_of(profile)->landmarks = landmarks;
}

static void read_place(struct sample_reader *reader, struct profile *profile, struct record *record)
{
    struct profile *places = addresses_of(profile)->places;
    bool inner = record_has(record, "in");
    uint64_t number = record_number(record, "p");
    uint64_t outer_or_kind = record_number(record, inner ? "in" : "kind");
    const char *name = record_text(record, "name");

    if (record->malformed)
        return;
    g_hash_table_insert(
        reader->places, GSIZE_TO_POINTER(number),
        inner ? profile_region(places, place_for(reader, profile, outer_or_kind), name)
              : &profile_context(places, profile->cpu, outer_or_kind, name)->root);
    if (places->excess)
        profile->excess = places->excess;
}

static void read_sample(struct sample_reader *reader, struct profile *profile,
                        struct record *record)
{
    struct sample sample = {.address = record_number(record, "at")};
    uint64_t number = record_number(record, "p");
    char name[sizeof "0x" + 16];

    sample.count = record_number(record, "n");
    if (record->malformed)
        return;
    g_snprintf(name, sizeof name, "0x%" PRIx64, sample.address);
    sample.spot.function = profile_keep(profile, name);
    sample.place = place_for(reader, profile, number);
    g_array_append_val(reader->samples, sample);
}

static void claim(struct sample_reader *reader, struct profile *profile,
                  const struct sampling *like)
{
    g_array_append_vals(profile_sampling(profile, like)->samples, reader->samples->data,
                        reader->samples->len);
    g_array_set_size(reader->samples, 0);
}

static void read_sampling(struct sample_reader *reader, struct profile *profile,
                          struct record *record)
{
    struct sampling like = {.cpu = profile->cpu, .event = record_text(record, "event")};
    uint64_t claimed = record_number(record, "n");
    uint64_t sum = 0;

    like.period = record_number(record, "period");
    like.dropped = record_number_if(record, "dropped");
    like.flags = record_word_if(record, "flags");
    for (unsigned i = 0; i < reader->samples->len; i++)
        sum = add_up(sum, g_array_index(reader->samples, struct sample, i).count);
    like.flags |= sum == claimed ? 0 : FLAG_LOST;
    if (!record->malformed)
        claim(reader, profile, &like);
}

static void read_function(struct sample_reader *reader, struct profile *profile,
                          struct record *record)
{
    uint64_t number = record_number(record, "f");
    struct spot spot = {record_text(record, "name"), record_text_if(record, "file"),
                        record_word_if(record, "line")};

    if (!record->malformed)
        g_hash_table_insert(reader->functions, GSIZE_TO_POINTER(number),
                            (gpointer)profile_add_function(profile, spot));
}

static void read_line(struct sample_reader *reader, struct profile *profile, struct record *record)
{
    const struct spot *function =
        g_hash_table_lookup(reader->functions, GSIZE_TO_POINTER(record_number(record, "f")));
    struct spot spot = {function ? function->function : "(lost function)",
                        record_text(record, "file"), record_word_if(record, "line")};
    uint64_t instructions = record_number(record, "n");

    if (!record->malformed)
        profile_add_line(profile, spot, instructions);
}

void sample_reader_take(struct sample_reader *reader, struct profile *profile,
                        struct record *record)
{
    static const struct {
        const char *type;
        void (*read)(struct sample_reader *, struct profile *, struct record *);
    } readers[] = {{"sample", read_sample},     {"place", read_place},
                   {"sampling", read_sampling}, {"image", read_image},
                   {"function", read_function}, {"line", read_line}};

    if (!reader->places) {
        reader->places = g_hash_table_new(NULL, NULL);
        reader->functions = g_hash_table_new(NULL, NULL);
        reader->samples = g_array_new(FALSE, FALSE, sizeof(struct sample));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++)
        if (!strcmp(record->type, readers[i].type))
            readers[i].read(reader, profile, record);
}

void sample_reader_finish(struct sample_reader *reader, struct profile *profile)
{
    if (!reader->places)
        return;
    if (reader->samples->len)
        claim(reader, profile,
              &(struct sampling){.cpu = profile->cpu, .event = "(lost event)", .flags = FLAG_LOST});
    g_hash_table_unref(reader->places);
    g_hash_table_unref(reader->functions);
    g_array_unref(reader->samples);
}
