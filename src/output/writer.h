/* Records on their way into a dump's lines. docs/reference/dump-format.md has the rules. */
#ifndef CYCLET_WRITER_H
#define CYCLET_WRITER_H

#include "../base/pool.h"
#include "../results/results.h"

#define CYCLET_DUMP_LINE 120

struct cyclet_writer {
    cyclet_sink sink;
    void *user;
    uint32_t digest; /* of the lines so far */

    /* A line's head, up to `body`, stays in `text`, and its number is counted up there. */
    char *body, *next;
    char text[CYCLET_DUMP_LINE];
};

/* Begins a dump, or a block of the timeline, with the next number. */
void cyclet_writer_open(struct cyclet_writer *out, cyclet_sink sink, void *user);

/* Writes one record, in as many lines as it needs. The form is the record with a letter for each
 * value, as in "event,e=u,name=s,flags=U", and an argument follows for each letter:
 *
 *     u  unsigned       p  uintptr_t      q  uint64_t      s  text, left out if NULL
 *     r  a pointer to a uint64_t, which takes less stack than its value
 *     U, P, Q, R        the same, left out if 0
 *     n  unsigned, left out if CYCLET_NONE
 *
 * A "?" between two fields takes an int, and ends the record there if that is 0. A "+" at
 * the end leaves the record open for the two calls below. */
void cyclet_record(struct cyclet_writer *out, const char *form, ...);

/* Adds a character that needs no escape. The record goes on in a new line if this one is full. */
void cyclet_record_put(struct cyclet_writer *out, char c);
void cyclet_record_end(struct cyclet_writer *out);

/* What records call a node, or the context whose root it is. It is never 0. */
CYCLET_INLINE uintptr_t cyclet_node_number(const struct cyclet_node *node)
{
    return ((uintptr_t)node - (uintptr_t)cyclet_plan.events) / 8;
}

#endif
