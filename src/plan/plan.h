/* From an event list to passes: which counter gets which event. It knows no port, and the host
 * tool links it as it is. */
#ifndef CYCLET_PLAN_H
#define CYCLET_PLAN_H

#include <cyclet/cpu.h>
#include <cyclet/cyclet.h>

#include "../base/arena.h"
#include "../base/text.h"

#define CYCLET_MODES (CYCLET_USER | CYCLET_KERNEL | CYCLET_HYPERVISOR)
#define CYCLET_MAX_EVENTS 512
#define CYCLET_MAX_GROUPS 32 /* metrics included */
#define CYCLET_NONE 0xffffU  /* no event, no metric */

/* The chip to plan for. */
struct cyclet_target {
    const struct cyclet_cpu *cpu;
    const struct cyclet_words *const *catalog; /* the port's; only lists need it */
    uint32_t present;
    const char *missing;                                                       /* may be NULL */
    const char *(*check)(uint32_t code, unsigned options, uint32_t *counters); /* may be NULL */
};

struct cyclet_event {
    const char *name;             /* NULL if chosen by constant and not labelled */
    const char *note;             /* why it is unavailable or doubtful */
    const struct cyclet_row *row; /* its first; NULL for a raw code, a sum or a lacking event */
    uint32_t code;
    uint32_t counters; /* that can count it here; 0 if unavailable */
    uint16_t id;       /* its constant: the CPU's own if it has the event, else portable or 0 */
    uint8_t portable;  /* the portable event that it serves as, or 0 */
    uint8_t options;
    uint16_t flags; /* CYCLET_FLAG_UNAVAILABLE, _DOUBTFUL, _APPROXIMATE */
    bool labelled;
    bool everywhere; /* pinned, or alone on its counters: it is in every pass */
};

struct cyclet_ratio {
    const char *name;
    const char *note;     /* why it is unavailable, or NULL */
    uint16_t operands[3]; /* events: (0 + 1) / 2, where 1 may be CYCLET_NONE */
    uint8_t kind;         /* with CYCLET_HIGHER_IS_BETTER */
};

static inline unsigned cyclet_ratio_kind(const struct cyclet_ratio *ratio)
{
    return ratio->kind % CYCLET_HIGHER_IS_BETTER;
}

/* Events that share a pass. */
struct cyclet_group {
    uint16_t first, count; /* in plan->members */
    uint16_t ratio;        /* whose operands they are, or CYCLET_NONE for a {group} */
    uint16_t pass;         /* the planner's */
};

/* More than any gate costs. */
#define CYCLET_UNCALIBRATED (UINT32_C(1) << 24)

#define CYCLET_NO_COUNTER 0xffU /* in the slot of the user's timer */

/* One event on one counter in one pass. */
struct cyclet_slot {
    uint32_t cost;          /* what the gates add to each segment, as calibrated */
    uint32_t cost_fraction; /* and so many 2^-32 more, on a coarse counter */
    uint32_t code;
    uint16_t event;
    uint8_t counter;
    bool must_move; /* a segment that counts nothing means that the counter has been stopped */
};

struct cyclet_pass {
    struct cyclet_slot *slots; /* first the steady events, then the others by counter */
    uint32_t set;              /* the counters in use */
    uint16_t width;            /* slots */
    uint16_t first;            /* slots in the passes before */
    size_t offset;             /* of this pass's tally in a region's record */
};

struct cyclet_plan {
    struct cyclet_event *events;
    struct cyclet_ratio *ratios;
    struct cyclet_group *groups;
    uint16_t *members;
    struct cyclet_pass *passes;
    uint16_t event_count, ratio_count, group_count, member_count, pass_count;
    uint16_t slot_count; /* in all passes */
    uint16_t width;      /* of the widest pass */
    uint16_t steady;     /* slots below this hold the same event in every pass */
    uint16_t timers;     /* 1 if slot 0 is the user's timer; the counters' slots begin here */
    size_t hint;         /* after CYCLET_ERR_MEMORY: slots to allow for */
};

/* Why a call failed. */
struct cyclet_fault {
    int error;
    const char *reason;          /* may be NULL */
    struct cyclet_slice subject; /* the part of the list, or the event, at fault; may be empty */
};

/* Each fills `fault` and returns `error`. A pointer to a subject or an event may be NULL. */
int cyclet_fault_at(struct cyclet_fault *fault, int error, const char *reason,
                    const struct cyclet_slice *subject);
static inline int cyclet_fault(struct cyclet_fault *fault, int error, const char *reason,
                               struct cyclet_slice subject)
{
    return cyclet_fault_at(fault, error, reason, &subject);
}
int cyclet_fault_event(struct cyclet_fault *fault, int error, const char *reason,
                       const struct cyclet_event *event);

/* ---- event.c: events by constant ---- */

/* Fills `event` for a constant. One that the CPU lacks has no counters and a note. */
void cyclet_event_init(struct cyclet_event *event, const struct cyclet_cpu *cpu, unsigned id);

/* Narrows event->counters to those that can count it on this chip with its options. */
void cyclet_event_admit(struct cyclet_event *event, const struct cyclet_target *target);

/* The row for one of the event's counters; NULL where event->row is. */
const struct cyclet_row *cyclet_event_row(const struct cyclet_event *event, unsigned counter);
uint32_t cyclet_event_code(const struct cyclet_event *event, unsigned counter);

/* Whether the two count the same thing, whatever their modes. */
bool cyclet_event_alike(const struct cyclet_event *a, const struct cyclet_event *b);

/* ---- names.c: events by name ---- */

const char *cyclet_portable_name(unsigned id);
const char *cyclet_portable_meaning(unsigned id); /* on the host only */
unsigned cyclet_portable_find(struct cyclet_slice name);
extern const struct cyclet_formula cyclet_portable_metrics[];

/* Spells the modes among the options, as ":uk" or "". */
#define CYCLET_MODES_TEXT 5
const char *cyclet_modes_text(char text[CYCLET_MODES_TEXT], unsigned options);

/* An event's name, or if it has none its portable name or raw code with the modes, as in "r1a@3:u".
 * `text` is room for those. */
#define CYCLET_EVENT_TEXT 24
const char *cyclet_event_text(char text[CYCLET_EVENT_TEXT], const struct cyclet_event *event);

/* ---- alias.c: perf's and CMSIS's names ---- */

/* The constant that a name stands for, portable or the CPU's own, or 0. `words` may be NULL. */
unsigned cyclet_alias_find(const struct cyclet_words *words, struct cyclet_slice name);

/* Makes ARM_PMU_STALL into STALL, and ARMCM55_PMU_ECC_ERR into M55_ECC_ERR, which lies in `room`.
 */
#define CYCLET_CMSIS_TEXT 32
void cyclet_drop_cmsis_prefix(struct cyclet_slice *name, char room[CYCLET_CMSIS_TEXT]);

/* ---- term.c: one event as a list spells it ---- */

const struct cyclet_words *cyclet_cpu_names(const struct cyclet_target *target);

/* The CPU's own name for a constant, or NULL. The caveat follows its NUL. */
const char *cyclet_own_name(const struct cyclet_words *words, unsigned id);

/* The constant for one of the CPU's own names, or 0. */
unsigned cyclet_own_find(const struct cyclet_words *words, const struct cyclet_slice *typed);

/* cyclet_event_init, with the name and the caveat. */
void cyclet_event_named(struct cyclet_event *event, const struct cyclet_words *words, unsigned id);

/* Takes ":uk" and the like off the end of a term, and returns them as options. */
unsigned cyclet_term_options(struct cyclet_slice *term);

/* A name, raw code or sum, without options. event->name stays NULL where no table has it. */
int cyclet_term_parse(struct cyclet_event *event, const struct cyclet_target *target,
                      struct cyclet_slice term, struct cyclet_fault *fault);

/* The position in the plan of the event that `text` spells, or a negative error. */
int cyclet_term_find(const struct cyclet_plan *plan, const struct cyclet_target *target,
                     const char *text);

/* ---- list.c ---- */

/* Fills the plan's events, ratios and groups from a list, or from the default one for NULL. */
int cyclet_list_parse(struct cyclet_plan *plan, const struct cyclet_target *target,
                      const char *list, struct cyclet_arena *arena, struct cyclet_fault *fault);

/* ---- plan.c, groups.c ---- */

/* Fills the plan's passes, as few as can be. */
typedef int cyclet_planner(struct cyclet_plan *plan, struct cyclet_arena *arena,
                           struct cyclet_fault *fault);

cyclet_planner cyclet_plan_groups;
cyclet_planner cyclet_plan_events; /* ignores groups, so links less */

/* ---- constant.c ---- */

/* Fills the whole plan from one that the host has made. */
struct cyclet_constant_plan;
int cyclet_plan_constant(struct cyclet_plan *plan, const struct cyclet_constant_plan *planned,
                         const struct cyclet_target *target, struct cyclet_arena *arena,
                         struct cyclet_fault *fault);

/* ---- pass.c ---- */

/* `set` is not empty. */
unsigned cyclet_lowest_counter(uint32_t set);

cyclet_planner cyclet_plan_one; /* for a plan of one event, which needs no search */

/* For a CPU on which each event has a counter of its own, so that one pass always does. */
cyclet_planner cyclet_plan_fixed;

/* Gives the plan its empty passes, and says what that takes. False if there is no room. */
size_t cyclet_passes_size(size_t passes, size_t slots);
bool cyclet_passes_make(struct cyclet_plan *plan, struct cyclet_arena *arena, size_t passes,
                        size_t slots);

/* Puts an event on a counter. The passes are filled in order. */
void cyclet_pass_add(struct cyclet_plan *plan, struct cyclet_pass *pass, unsigned event,
                     unsigned counter);

/* The slot that an event has in a pass, or -1. */
int cyclet_pass_find(const struct cyclet_pass *pass, unsigned event);

#endif
