#include "read/histogram_decode.h"

/* Bins of another number are from an attempt that the target gave up. */
static void turn_to_histogram(struct histogram_reader *reader, struct record *record)
{
    uint64_t number = record_number(record, "h");

    if (number != reader->number)
        g_array_set_size(reader->bins, 0);
    reader->number = number;
}

void decode_bin(struct histogram_reader *reader, struct record *record)
{
    struct bin bin;

    turn_to_histogram(reader, record);
    bin.low = record_number(record, "low");
    bin.high = record_number(record, "high");
    bin.calls = record_number(record, "n");
    record->malformed |= bin.low > bin.high;
    if (!record->malformed)
        g_array_append_val(reader->bins, bin);
}

struct histogram_heading decode_histogram_heading(struct histogram_reader *reader,
                                                  struct record *record)
{
    struct histogram_heading heading = {.has_bins = record_has(record, "bins")};

    heading.flags = record_word_if(record, "flags");
    heading.bins = record_number_if(record, "bins");
    heading.region = record_text(record, "region");
    turn_to_histogram(reader, record);
    return heading;
}

bool decode_histogram(struct histogram_reader *reader, struct profile *profile,
                      const struct histogram_heading *heading, const struct column *event)
{
    struct histogram *histogram = profile_histogram(profile, profile->cpu, heading->region, event);
    bool lost = heading->has_bins && heading->bins != reader->bins->len;

    histogram->flags |= heading->flags;
    if (!heading->has_bins)
        histogram->flags |= CYCLET_FLAG_NOT_SAMPLED;
    else if (lost)
        histogram->flags |= FLAG_LOST;
    else
        histogram_add(histogram, reader->bins);
    g_array_set_size(reader->bins, 0);
    return !lost;
}
