/* The records image, place, sample and sampling. */
#ifndef TOOL_SAMPLES_DECODE_H
#define TOOL_SAMPLES_DECODE_H

#include "model/samples.h"
#include "read/record.h"

struct sample_reader {
    GHashTable *places, *functions; /* by number */
    GArray *samples;                /* that no sampling record has claimed yet */
};

/* Starts as zeroes. Passes over records of other kinds. */
void sample_reader_take(struct sample_reader *reader, struct profile *profile,
                        struct record *record);
void sample_reader_finish(struct sample_reader *reader, struct profile *profile);

#endif
