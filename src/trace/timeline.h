/* The timeline's state. Its rings are read and written under the spin lock. */
#ifndef CYCLET_TIMELINE_H
#define CYCLET_TIMELINE_H

#include "../tree/feature.h"
#include "ring.h"

/* Threads share one ring, since they share a clock. The tool's replica has room for any target's.
 */
#ifndef CYCLET_RINGS
#define CYCLET_RINGS (CYCLET_PORT_THREADS ? 1 : CYCLET_CORES)
#endif

/* The name of an instant, or of a plotted value. */
struct cyclet_note_name {
    struct cyclet_note_name *next;
    const char *text;
};

struct cyclet_timeline {
    struct cyclet_feature feature;
    uint32_t number; /* of the recording, from 1 since reset; 0 if there is none now */
    unsigned slot;   /* the clock slot */

    const struct cyclet_node *latest; /* the region of the worst miss, and how late it was */
    uint64_t late_ns;

    uint32_t flushes;
    uint32_t names_flushed; /* a digest of the places, as of the last flush that named them */
    struct cyclet_note_name *note_names;
    struct cyclet_ring rings[CYCLET_RINGS];
};

extern const struct cyclet_hooks cyclet_timeline_hooks;

/* NULL if no timeline has been started. */
struct cyclet_timeline *cyclet_timeline(void);

/* Records a note, with interrupts masked. `name` is NULL if there was no memory for it, and `value`
 * is NULL for an instant. */
void cyclet_record_note(struct cyclet_timeline *timeline, const struct cyclet_note_name *name,
                        const int32_t *value);

/* These record a quick mark in any case. */
cyclet_operation cyclet_record_quick_begin, cyclet_record_quick_end;

/* ---- append.c: the begin and the end in a recording, for any plan and for one slot ---- */

cyclet_operation cyclet_recorded_begin, cyclet_recorded_end;
cyclet_operation cyclet_recorded_begin_1, cyclet_recorded_end_1;

/* ---- send.c ---- */

/* A dump holds the entries as it begins, and writes them last, so that the time which that takes is
 * not in its figures. */
void cyclet_timeline_hold(struct cyclet_feature *feature, struct cyclet_writer *out);
void cyclet_timeline_dump(struct cyclet_feature *feature, struct cyclet_writer *out);

#endif
