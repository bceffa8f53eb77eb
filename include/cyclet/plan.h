/* Starting from a plan that was made on the host, so that the target needs no parser and no planner.
 * `cyclet plan CPU EVENTS --format c` writes one, and its members are not for writing by hand. */
#ifndef CYCLET_CONSTANT_PLAN_H
#define CYCLET_CONSTANT_PLAN_H

#include <cyclet/cyclet.h>

#ifdef __cplusplus
extern "C" {
#endif

struct cyclet_planned_event {
    const char *name;
    uint16_t event;   /* a constant, as in struct cyclet_choice; 0 for a raw code or a sum */
    uint16_t options; /* likewise */
    uint32_t code;    /* of a raw code or a sum, and the counters that take it */
    uint32_t counters;
};

/* (of + plus) / per, by their positions among the events. */
#define CYCLET_NO_OPERAND 0xffffU
struct cyclet_planned_metric {
    const char *name;
    uint16_t of, plus, per;
    uint8_t kind;  /* 0 for a ratio, 1 for a rate, 2 for a rate that cannot pass 100% */
    const char *note; /* why it is unavailable, or NULL */
};

/* In the order of the passes. In each, the events that are in every pass come first. */
struct cyclet_planned_slot {
    uint16_t pass, event;
    uint8_t counter;
};

struct cyclet_constant_plan {
    const struct cyclet_planned_event *events;
    const struct cyclet_planned_metric *metrics;
    const struct cyclet_planned_slot *slots;
    uint16_t event_count, metric_count, slot_count;
    uint16_t pass_count;
    uint16_t in_every_pass; /* how many events are */
};

/* cyclet_start with a constant plan, which must last. The chip is asked what it has, as ever. An
 * event that it lacks is reported as unavailable. One whose counter it lacks takes another that is
 * free in that pass, and the start fails with CYCLET_ERR_CONFLICT if there is none. */
int cyclet_start_plan(const struct cyclet_constant_plan *plan, void *memory, size_t size);

#ifdef __cplusplus
}
#endif

#endif
