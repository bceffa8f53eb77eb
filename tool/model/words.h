/* Flags, figures and places in words. */
#ifndef TOOL_WORDS_H
#define TOOL_WORDS_H

#include <cyclet/detail/causes.h>
#include <cyclet/detail/flag_words.h>

#include "model/profile.h"

struct flag_words {
    uint32_t flag; /* 0 ends the table */
    const char *name, *what, *remedy;
    const char *more; /* whole sentences */
};

#define FLAG_INDEX(constant, ...) FLAG_INDEX_##constant,

enum {
    CYCLET_FLAG_WORDS(FLAG_INDEX) FLAG_INDEX_LOST,
    FLAG_INDEX_RECURSIVE,
    FLAG_INDEX_HALTED,
    FLAG_INDEX_TORN,
    FLAG_INDEX_UNKNOWN,
    FLAG_KINDS
};

/* The last entry's flag has every bit that a later library might add. */
extern const struct flag_words flag_words[FLAG_KINDS + 1];

struct cause_words {
    uint32_t bit; /* as in a dump's `causes`; 0 ends the table */
    uint32_t flag;
    const char *constant, *what, *remedy;
};

/* The causes in dumps of `cyclet run`. The library's bits are all lower. */
#define CAUSE_RUN_ENDED 0x10000U
#define CAUSE_RUN_GUESSED 0x20000U
#define CAUSE_RUN_TOO_LARGE 0x40000U

/* No dump has this bit. The reader sets it. */
#define CAUSE_CLOCK_CHANGED 0x80000U

extern const struct cause_words cause_words[];

/* The flags that a dump's `causes` explain. */
uint32_t flags_of_causes(uint32_t causes);

/* These append to `to`. */
void put_flags(GString *to, uint32_t flags);
void put_value(GString *to, const struct column *column, double value); /* "-" for NAN */
void put_path(GString *to, const struct region *region);                /* frame/fft */

/* The same after its context, as "[interrupt] uart", unless that is just main. */
void put_place(GString *to, const struct profile *profile, const struct region *region);
bool context_is_plain(const struct profile *profile, const struct context *context);
const char *context_kind_name(const struct context *context);
const char *load_kind_name(uint64_t kind); /* an enum cyclet_load_kind */

#endif
