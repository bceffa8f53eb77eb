/* Starting from a plan that was made on the host, so that the target needs no parser and no
 * planner. `cyclet plan --format c CPU EVENTS` writes one, and its members are not for writing by
 * hand. */
#ifndef CYCLET_CONSTANT_PLAN_H
#define CYCLET_CONSTANT_PLAN_H

#include <cyclet/cyclet.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Rises when the members below, or the meaning of a port's codes, change. A plan that was written
 * for another number does not compile. */
#define CYCLET_PLAN_FORMAT 1

struct cyclet_planned_event {
    const char *name;
    const char *note; /* why it is unavailable or doubtful, or NULL */
    uint32_t code;
    uint32_t counters; /* that can count it; 0 if it is unavailable */
    uint8_t portable;  /* the portable event that it serves as, or 0 */
    uint8_t options;   /* as in struct cyclet_choice */
    uint8_t flags;
};

struct cyclet_planned_metric {
    const char *name;
    const char *note;     /* why it is unavailable, or NULL */
    uint16_t operands[3]; /* (0 + 1) / 2, by their positions among the events; 0xffff for none */
    uint8_t kind;         /* 0 for a ratio, 1 for a rate, 2 for a rate that cannot pass 100% */
};

/* One event on one counter. They come pass by pass. */
struct cyclet_planned_slot {
    uint16_t pass, event;
    uint8_t counter;
    uint32_t code;
};

struct cyclet_constant_plan {
    const char *cpu;
    const struct cyclet_planned_event *events;
    const struct cyclet_planned_metric *metrics;
    const struct cyclet_planned_slot *slots;
    uint16_t event_count, metric_count, slot_count, pass_count;
    uint16_t in_every_pass; /* each pass begins with the same so many events */
};

/* cyclet_start with a constant plan. It counts just as planned, or it fails and cyclet_error says
 * why: with CYCLET_ERR_UNAVAILABLE if the chip is another CPU or refuses an event, and with
 * CYCLET_ERR_CONFLICT if it lacks one of the plan's counters. An event that the plan has as
 * unavailable is reported so, and the rest are counted.
 *
 * cyclet_get finds an event by the name that reports give it, or by its portable name. */
int cyclet_start_plan(const struct cyclet_constant_plan *plan, void *memory, size_t size);

#ifdef __cplusplus
}
#endif

#endif
