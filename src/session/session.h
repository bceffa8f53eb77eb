/* A session lasts from one start to the next. */
#ifndef CYCLET_SESSION_H
#define CYCLET_SESSION_H

#include "../gate/gate.h"
#include "error.h"

struct cyclet_session {
    struct cyclet_target target;
    bool started;       /* there are results to read; each core knows whether more are coming */
    bool walking;       /* a report has the snapshot */
    unsigned callbacks; /* of the user's that are running */
    struct cyclet_node *snapshot; /* room for a node and its extra record */

    const struct cyclet_timer_steps *timer; /* or NULL */
    const uint8_t *layout;                  /* tells a debug probe which program this is */

    /* Set by a start from a list, which has linked the parser anyway. */
    int (*find_event)(const struct cyclet_plan *, const struct cyclet_target *, const char *);
};

extern struct cyclet_session cyclet_session;
extern const uint8_t cyclet_layout[]; /* see tree/layout.h */

/* What cyclet_set_clock was last given. */
extern uint64_t cyclet_declared_hz;

/* How cyclet_use_timer takes part in a start. */
struct cyclet_timer_steps {
    void (*open)(struct cyclet_target *target, struct cyclet_unit *unit); /* for cyclet_unit_open */
    int (*finish)(int error); /* for cyclet_start_measuring */
    void (*join)(struct cyclet_core *core);
};

/* For the next start; NULL if there is no timer. */
extern const struct cyclet_timer_steps *cyclet_offered_timer;

/* What cyclet_on_start was last given. */
extern void (*cyclet_after_start)(void);

/* A start is: cyclet_start_begin, fill cyclet_plan, cyclet_start_finish. The first refuses, and
 * changes nothing, inside a callback or a report, or on a core whose number is out of range. The
 * second is given what planning returned, whose details are in cyclet_last_fault. */
bool cyclet_start_begin(void *memory, size_t size);
int cyclet_start_finish(int error, cyclet_gate_chooser *choose_gate);

#define CYCLET_OUT_OF_RANGE "this core's number is not below CYCLET_CORES"

/* The error for a start that cyclet_start_begin has refused. */
CYCLET_INLINE int cyclet_start_refusal(void)
{
    return cyclet_core_is_out_of_range() ? cyclet_fail(CYCLET_ERR_UNAVAILABLE, CYCLET_OUT_OF_RANGE)
                                         : CYCLET_ERR_BUSY;
}

/* Asks the port what the calling core has, with cyclet_port_open or its like. */
void cyclet_target_open(struct cyclet_target *target, struct cyclet_unit *unit,
                        void (*open)(struct cyclet_port *, struct cyclet_unit *));

/* The same for a start, with no regard to a timer. It may wait for a tick. */
void cyclet_unit_open(struct cyclet_target *target, struct cyclet_unit *unit);

/* What cyclet_start_finish does once the plan is complete. */
int cyclet_start_measuring(int error, cyclet_gate_chooser *choose_gate);

/* The position of cycles in the plan, or a negative error. */
int cyclet_cycles_event(void);

/* A tree named "main", which is published, and its context. NULL if there is no memory. */
struct cyclet_context *cyclet_main_make(void);

/* Puts the first pass on the calling core's counters, and lets it measure in this context. */
void cyclet_core_open(struct cyclet_context *context);

/* Stops the calling core or thread alone. */
void cyclet_core_stop(void);

#endif
