/* Flags, figures and places in words. */
#ifndef TOOL_WORDS_H
#define TOOL_WORDS_H

#include "model/profile.h"

struct flag_words {
    uint32_t flag; /* 0 ends the table */
    const char *name, *meaning;
};

/* The last entry's flag has every bit that a later library might add. */
extern const struct flag_words flag_words[];

/* These append to `to`. */
void put_flags(GString *to, uint32_t flags);
void put_value(GString *to, const struct column *column, double value); /* "-" for NAN */
void put_path(GString *to, const struct region *region);                /* frame/fft */

/* The same after its context, as "[interrupt] uart", unless that is just main. */
void put_place(GString *to, const struct profile *profile, const struct region *region);
bool context_is_plain(const struct profile *profile, const struct context *context);
const char *context_kind_name(const struct context *context);
const char *load_kind_name(const struct load *load);

#endif
