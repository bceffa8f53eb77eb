/* The gate, which every mark passes:
 *
 *     mask, read the counters, clock += first - last - cost, do the operation, read again, unmask
 *
 * What lies between the two reads is charged to no region, however long it takes. What lies between
 * two gates is a segment. Each segment holds the tail of one gate and the head of the next, which
 * are always the same instructions, so one calibrated `cost` for each counter takes them out. */
#ifndef CYCLET_GATE_H
#define CYCLET_GATE_H

#include "core.h"

/* A gate's caller passes CYCLET_ONLY_CORE, which is then in the register that the operation needs.
 */
typedef void cyclet_gate(const void *argument, struct cyclet_core *core,
                         cyclet_operation *operation);
#if CYCLET_PARALLEL
#define CYCLET_ONLY_CORE NULL
#else
#define CYCLET_ONLY_CORE cyclet_cores
#endif

/* The gate's one body is compiled for a few sets of counters, and once for any set. A start
 * chooses a kind, and a program links only the kinds that its starts can choose. */
struct cyclet_gate_kind {
    cyclet_gate *gate;
    void (*read_last)(struct cyclet_core *core);
    cyclet_operation *begin, *end; /* for as many slots as it has */
};

typedef const struct cyclet_gate_kind *cyclet_gate_chooser(void);
cyclet_gate_chooser cyclet_gate_for_any_plan;
cyclet_gate_chooser cyclet_gate_for_one_event;
cyclet_gate_chooser cyclet_gate_for_cycles;
cyclet_gate_chooser cyclet_gate_for_timer;

/* The kind that the last start chose. */
extern const struct cyclet_gate_kind *cyclet_gate_kind;

/* That kind's gate, or one that does next to nothing while no core can be measuring. A stop that
 * comes after a mark has read this lets that one mark through, which does no harm. */
extern cyclet_gate *cyclet_current_gate;

/* Lets this core's marks through the gate, or ends that. */
void cyclet_gate_open(struct cyclet_core *core);
void cyclet_gate_close(struct cyclet_core *core);

/* Runs the operation, if this core is measuring. */
void cyclet_pass_gate(const void *argument, cyclet_operation *operation);

CYCLET_INLINE void cyclet_enter_gate(const void *argument, cyclet_operation *operation)
{
    CYCLET_LOAD(cyclet_current_gate)(argument, CYCLET_ONLY_CORE, operation);
}

/* What a site that goes straight to the gate loads, in the order of its registers. Where an entry's
 * operation only passes on to one that has been chosen, CYCLET_ENTRY_SHORTCUT puts that in its
 * place. So all records are in RAM, where they take as long to read. */
struct cyclet_entry_record {
    struct cyclet_core *core;
    cyclet_operation *operation;
    cyclet_gate *const *gate;
};

#ifdef CYCLET_SITE_READS_RECORD_
#define CYCLET_ENTRY_RECORD(entry, operation) \
    CYCLET_LINKED_BY_NAME struct cyclet_entry_record CYCLET_RECORD_OF_(entry) = { \
        CYCLET_ONLY_CORE, operation, &cyclet_current_gate};
#define CYCLET_ENTRY_SHORTCUT(entry, chosen) \
    CYCLET_STORE(CYCLET_RECORD_OF_(entry).operation, chosen)
#else
#define CYCLET_ENTRY_RECORD(entry, operation)
#define CYCLET_ENTRY_SHORTCUT(entry, chosen) ((void)0)
#endif

#ifndef CYCLET_UNRELAXED_
#define CYCLET_UNRELAXED_(function) function
#endif

/* Defines what a call site calls. All such entries run the same instructions. */
#define CYCLET_ENTRY(entry, operation) \
    CYCLET_ENTRY_RECORD(entry, operation) \
    CYCLET_ONE_COPY CYCLET_LINKED_BY_NAME void entry(const char *name) \
    { \
        cyclet_enter_gate(name, CYCLET_UNRELAXED_(operation)); \
    }

/* The two operations that need nothing but the gate. */
cyclet_operation cyclet_do_nothing, cyclet_do_poll;

/* An operation that takes long steps out of the gate: it stops its context's clocks and unmasks
 * interrupts. Its frames stay as they are meanwhile, though a handler that is not marked may push
 * and pop others on top. Whoever changes the top frame moves `top` along. It may step
 * back in on another core, or after a cyclet_stop. */
struct cyclet_call {
    struct cyclet_context *context;
    struct cyclet_frame *top;
    const char *name;
    cyclet_name_keeper *keep; /* NULL if the name lasts */
    uint32_t flags;           /* CYCLET_FLAG_APPROXIMATE, or 0 */
};

/* The first leaves `call` as for a name that lasts. The second returns the core. */
void cyclet_step_out(struct cyclet_call *call, const char *name, struct cyclet_core *core);
struct cyclet_core *cyclet_step_in(const struct cyclet_call *call);

#endif
