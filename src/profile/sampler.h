/* One core's sampling: the table, and the counter that interrupts. */
#ifndef CYCLET_SAMPLER_H
#define CYCLET_SAMPLER_H

#include "../output/line.h"
#include "../output/writer.h"
#include "../tree/feature.h"

struct cyclet_hit {
    uintptr_t address;
    const struct cyclet_node *node; /* the open region, or its context's root */
    uint32_t count;                 /* 0 for a free entry */
};

struct cyclet_trigger {
    uint64_t limit;  /* the count at which it interrupts; 0 stands for 2^64 */
    uint64_t offset; /* what a lent counter has lost by being written */
    uint32_t set;    /* its bit; 0 for a timer, and once it is released */
    uint32_t code;
    uint32_t armed; /* how far below the limit it was last set */
    uint8_t counter, options;
    bool lent;
};

struct cyclet_sampler {
    struct cyclet_trigger trigger;
    struct cyclet_event event; /* no counters for a timer */
    struct cyclet_hit *hits;   /* NULL unless it began since the start */
    uint32_t capacity;
    uint32_t period, random;
    uint64_t dropped;
    bool running;
};

extern struct cyclet_sampler cyclet_samplers[CYCLET_CORE_RECORDS];

/* ---- sample_trigger.c ---- */

/* Finds a counter for the event and fills both records. It changes no counter. */
int cyclet_trigger_plan(struct cyclet_trigger *trigger, struct cyclet_event *event,
                        const char *text, uint32_t period, struct cyclet_fault *fault);

/* The rest are called with interrupts masked. While the core measures, the first two come straight
 * after a gate has read the counters. */
void cyclet_trigger_arm(struct cyclet_core *core, struct cyclet_trigger *trigger, uint32_t counts);
void cyclet_trigger_release(struct cyclet_core *core, struct cyclet_trigger *trigger);

/* The counts that are left of the period; 0 if it is over. */
uint32_t cyclet_trigger_left(struct cyclet_core *core, const struct cyclet_trigger *trigger);

/* ---- sample_report.c ---- */

void cyclet_dump_samples(struct cyclet_feature *feature, struct cyclet_writer *out);
void cyclet_print_samples(struct cyclet_feature *feature, struct cyclet_printer *printer);

#endif
