/* The hottest functions and lines of a view. */
#ifndef TOOL_HOTTEST_H
#define TOOL_HOTTEST_H

#include "model/samples.h"
#include "model/view.h"

struct hot {
    struct spot spot;
    uint64_t count;
    uint64_t calls; /* these two for instrumented functions */
    uint32_t flags;
    double share;
};

/* The samples of one event that a view shows. Each list has the greatest first. */
struct hot_samples {
    const struct sampling *sampling;
    char *title; /* "samples:cycles", which no event is called */
    uint64_t total;
    GArray *samples;
    GArray *functions, *lines; /* of struct hot */
};

/* Whether --event means these samples by this name. */
bool sampling_is_named(const struct sampling *sampling, const char *name);

/* The shares are of all the event's samples, whatever the filters leave. */
GPtrArray *hottest_samples(const struct profile *profile, const struct selection *selection);

/* Instrumented functions by their self count of the view's first event. May be empty. */
GArray *hottest_functions(const struct view *view);

/* The lines that `cyclet run` counted, of the functions that are shown. A line's count is over all
 * the places of its function. May be empty. */
GArray *hottest_lines(const struct view *view);

/* Adds up the entries of each spot, puts the greatest first and returns the list. Shares are of
 * `whole`, unless that is 0. */
GArray *hottest_rank(GArray *list, uint64_t whole);

/* Appends "file.c:12", or nothing. */
void put_spot(GString *to, const struct spot *spot);

#endif
