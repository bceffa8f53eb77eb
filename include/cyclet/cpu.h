/* How a port describes a CPU and its events. A description touches no register, so the host tool
 * compiles the same files, with CYCLET_DESCRIBE defined, to list and plan for every CPU.
 *
 * An event table is one macro in the port's cyclet_events.h:
 *
 *   #define CYCLET_MY_TABLE(p, EVENT, ALSO, PORTABLE, METRIC)
 *       EVENT(p, NAME, code, counters, trust, "meaning", "caveat")
 *       ALSO(code, counters, trust)      the event above again, where its code differs
 *       PORTABLE(p, L1D_MISSES, NAME)    the portable event that NAME serves as
 *       METRIC(p, "name", A, B, C, kind, "meaning")     (A + B) / C; B may be NONE_
 *
 * `counters` has bit n set if counter n can count the event. `trust` is SOUND, DOUBTFUL (counted
 * and flagged) or DEAD (unavailable). `kind` is RATIO, RATE (a percentage), or SHARE (a rate that
 * cannot pass 100%). Meanings never reach the target, nor do the caveats of SOUND events. A metric
 * replaces a portable one of the same name. */
#ifndef CYCLET_CPU_H
#define CYCLET_CPU_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cyclet/events.h>

enum cyclet_trust {
    CYCLET_TRUST_SOUND,
    CYCLET_TRUST_DOUBTFUL,
    CYCLET_TRUST_DEAD
};

enum cyclet_formula_kind {
    CYCLET_KIND_RATIO,
    CYCLET_KIND_RATE,
    CYCLET_KIND_SHARE
};

/* Added to a kind, as in `SHARE | CYCLET_HIGHER_IS_BETTER`. Without it, lower is better. */
#define CYCLET_HIGHER_IS_BETTER 4

struct cyclet_row {
    uint32_t code;
    uint32_t counters; /* 0 ends the table */
    uint8_t trust;
    uint8_t again; /* the same event as the row before */
    uint8_t reserved[2];
};

struct cyclet_formula {
    const char *name; /* NULL ends the table */
    uint16_t operands[3];
    uint8_t kind;
    const char *meaning; /* on the host only */
};

struct cyclet_cpu {
    const char *name;
    const struct cyclet_row *rows;
    const uint16_t *portable; /* pairs of a portable event and this CPU's own; 0 ends them */
    uint16_t first_event;     /* the constant of the first row */

    uint32_t counters;     /* those that a full unit has */
    const uint8_t *widths; /* each one's bits: it must be polled once in 2^bits counts */
    uint32_t filtered;     /* the counters that take a mode filter */
    uint8_t modes;         /* the modes that those can tell apart */
    bool sums;             /* codes are masks, and the events of several bits add up */
    uint32_t raw_counters; /* the counters that take a raw code, such as r1a */
    uint32_t raw_bits;     /* the bits that a raw code may have */
};

/* The words, kept apart so that a build which picks events by constant does not link them. */
struct cyclet_words {
    const struct cyclet_cpu *cpu;
    const char *names; /* for each event: name, NUL, caveat or nothing, NUL */
    const struct cyclet_formula *metrics;
    const char *defaults; /* the default list; what the chip lacks is dropped from it */

    /* Optional. Sees a name that no table has, raw codes included, before the core does. Returns 1
     * and fills `row` to claim it, 0 to pass, or a negative error. */
    int (*parse)(const char *name, size_t length, struct cyclet_row *row);

    /* On the host only. */
    const char *const *meanings; /* for each event: meaning, caveat */
    const char *about;           /* one line on the CPU and what its port has run on */
};

/* Every CPU of the port, ending in NULL. Defined in the port's cpus.c. */
extern const struct cyclet_words *const cyclet_port_catalog[];

/* clang-format off */

/* In cyclet_events.h: declares CYCLET_<p>_<NAME> for each event. `number`, from 1 to 31, tells the
 * tables of one port apart. */
#define CYCLET_DECLARE_EVENTS(p, TABLE, number) \
    enum { \
        CYCLET_##p##_NONE_ = 0, \
        CYCLET_##p##_BEFORE_ = (number) * 1024 - 1, \
        TABLE(p, CYCLET_ROW_ID_, CYCLET_SKIP_, CYCLET_SKIP_, CYCLET_SKIP_) \
        CYCLET_##p##_AFTER_ \
    }

/* In cpus.c: defines cyclet_cpu_<id>. The remaining arguments are designated initialisers. */
#define CYCLET_DEFINE_CPU(id, p, TABLE, ...) \
    static const struct cyclet_row cyclet_rows_##id[] = { \
        TABLE(p, CYCLET_ROW_, CYCLET_ROW_AGAIN_, CYCLET_SKIP_, CYCLET_SKIP_) {0, 0, 0, 0, {0}}}; \
    static const uint16_t cyclet_portable_##id[] = { \
        TABLE(p, CYCLET_SKIP_, CYCLET_SKIP_, CYCLET_ROW_PAIR_, CYCLET_SKIP_) 0}; \
    const struct cyclet_cpu cyclet_cpu_##id = { \
        .rows = cyclet_rows_##id, .portable = cyclet_portable_##id, \
        .first_event = CYCLET_##p##_BEFORE_ + 1, __VA_ARGS__}

/* In cpus.c: defines cyclet_words_<id>, for the catalog. Ends as CYCLET_DEFINE_CPU does. */
#define CYCLET_DEFINE_WORDS(id, p, TABLE, about_text, ...) \
    static const char cyclet_names_##id[] = \
        TABLE(p, CYCLET_ROW_NAME_, CYCLET_SKIP_, CYCLET_SKIP_, CYCLET_SKIP_) ""; \
    static const struct cyclet_formula cyclet_metrics_##id[] = { \
        TABLE(p, CYCLET_SKIP_, CYCLET_SKIP_, CYCLET_SKIP_, CYCLET_ROW_METRIC_) {0, {0}, 0, 0}}; \
    static const struct cyclet_words cyclet_words_##id = { \
        .cpu = &cyclet_cpu_##id, .names = cyclet_names_##id, .metrics = cyclet_metrics_##id, \
        .meanings = CYCLET_ON_HOST_(((const char *const[]){ \
            TABLE(p, CYCLET_ROW_MEANING_, CYCLET_SKIP_, CYCLET_SKIP_, CYCLET_SKIP_) 0})), \
        .about = CYCLET_ON_HOST_(about_text), __VA_ARGS__}

#ifdef CYCLET_DESCRIBE
#define CYCLET_ON_HOST_(x) x
#else
#define CYCLET_ON_HOST_(x) 0
#endif
#define CYCLET_SKIP_(...)
#define CYCLET_PASTE_(a, b) a##b
#define CYCLET_CAVEAT_(trust) CYCLET_CAVEAT_##trust##_
#define CYCLET_CAVEAT_SOUND_(text) ""
#define CYCLET_CAVEAT_DOUBTFUL_(text) text
#define CYCLET_CAVEAT_DEAD_(text) text
#define CYCLET_ROW_ID_(p, id, ...) CYCLET_##p##_##id,
#define CYCLET_ROW_(p, id, code, counters, trust, ...) \
    {code, counters, CYCLET_PASTE_(CYCLET_TRUST_, trust), 0, {0}},
#define CYCLET_ROW_AGAIN_(code, counters, trust) \
    {code, counters, CYCLET_PASTE_(CYCLET_TRUST_, trust), 1, {0}},
#define CYCLET_ROW_PAIR_(p, portable, id) CYCLET_##portable, CYCLET_##p##_##id,
#define CYCLET_ROW_NAME_(p, id, code, counters, trust, meaning, caveat) \
    #id "\0" CYCLET_CAVEAT_(trust)(caveat) "\0"
#define CYCLET_ROW_MEANING_(p, id, code, counters, trust, meaning, caveat) meaning, caveat,
#define CYCLET_ROW_METRIC_(p, name, a, b, c, kind, meaning) \
    {name, {CYCLET_##p##_##a, CYCLET_##p##_##b, CYCLET_##p##_##c}, CYCLET_KIND_##kind, \
     CYCLET_ON_HOST_(meaning)},

/* clang-format on */

#endif
