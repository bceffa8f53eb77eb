/* Messages, flags, figures and places in words. */
#ifndef TOOL_WORDS_H
#define TOOL_WORDS_H

#include "profile.h"

enum status {
    STATUS_FINE,
    STATUS_BROKEN,
    STATUS_UNUSABLE
};

/* One line on standard error. Returns STATUS_UNUSABLE. */
int complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Equal but for letter case, spaces around them, and '-' against '_'. */
bool same_spelling(const char *typed, const char *name);

/* ": did you mean 'name'?" for the nearest of the names, or "" if none is near. To be freed. */
char *suggestion(const char *typed, const GPtrArray *names);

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
