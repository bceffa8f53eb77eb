/* Where the marks of a region arrive. A scope's and a named region's share their calibrated costs,
 * so they must run as many instructions, and may differ only in the one that makes the closer. */
#include "gate.h"

/* One core in a build for speed begins with its gates shut, which saves each mark a test and costs
 * the record's size in flash. Otherwise it begins as zeroes. */
#define PRESET (CYCLET_FOR_SPEED && !CYCLET_PARALLEL)

#if PRESET
static void begin_nothing(const char *name, uintptr_t key, struct cyclet_core *core)
{
    (void)name, (void)core;
    CYCLET_UNLOCK(key);
}

static void end_nothing(struct cyclet_core *core, uintptr_t key, uintptr_t closer)
{
    (void)core, (void)closer;
    CYCLET_UNLOCK(key);
}

struct cyclet_core cyclet_cores[1] = {
    {.state = CYCLET_STATE_FRAMED, .begin = begin_nothing, .end = end_nothing}};
#elif !CYCLET_PORT_THREADS
struct cyclet_core cyclet_cores[CYCLET_CORES];
#endif

void cyclet_gates_shut(struct cyclet_core *core)
{
    core->state = CYCLET_STATE_FRAMED;
    core->leave = NULL;
#if PRESET
    core->begin = begin_nothing;
    core->end = end_nothing;
#endif
}

/* Two copies of a gate come out alike only if the compiler cannot tell them apart. A port's asm can
 * see to that, and `kind` is then a constant. Otherwise one copy serves both, at the cost of a
 * jump, and `kind` is the closer itself. */
#if CYCLET_FOR_SPEED && defined(CYCLET_PORT_COPY_OR_SET)
#define TWO_COPIES 1
#else
#define TWO_COPIES 0
#endif

CYCLET_INLINE uintptr_t closer_of(const char *name, uintptr_t kind)
{
    uintptr_t closer = kind;

    (void)name;
#if TWO_COPIES
    CYCLET_PORT_COPY_OR_SET(closer, name, kind);
#endif
    return closer;
}

/* An outermost begin has nothing to read first, and so is the same for any counters. Each way on is
 * called from one place, so that what follows a last read is always the same. The barrier and the
 * letting go keep the rare paths from taking registers from the usual one. */
CYCLET_INLINE void begin(const char *name, uintptr_t kind)
{
    uintptr_t key = CYCLET_LOCK();
    struct cyclet_core *core = CYCLET_JOINED_CORE(name);
    uintptr_t state, expected;

    if (!PRESET && CYCLET_RARELY(!cyclet_measuring(core))) {
        CYCLET_UNLOCK(key);
        return;
    }
    CYCLET_LET_GO(core);
    CYCLET_LOAD_PAIR(expected, state, &core->expected);
    if (CYCLET_RARELY(state != CYCLET_STATE_IDLE))
        goto other;
    core->state = closer_of(name, kind);
    CYCLET_BARRIER();
    CYCLET_LET_GO(name);
    if (CYCLET_RARELY(expected != (uintptr_t)name) &&
        CYCLET_RARELY(!cyclet_leaf_turn(core, name))) {
        core->state = core->rest;
        goto other;
    }
    CYCLET_ONE_PLACE(false);
    CYCLET_ANYTHING(name);
    core->leave(name, key, core);
    return;

other:
    CYCLET_ONE_PLACE(false);
    core->closer = closer_of(name, kind);
    CYCLET_BARRIER();
    core->begin(name, key, core);
}

CYCLET_INLINE void end(const char *name, uintptr_t kind)
{
    uintptr_t closer = closer_of(name, kind);
    uintptr_t key = CYCLET_LOCK();
    struct cyclet_core *core = CYCLET_JOINED_CORE(NULL);

    if (!PRESET && CYCLET_RARELY(!cyclet_measuring(core)))
        CYCLET_UNLOCK(key);
    else
        core->end(core, key, closer);
}

#if TWO_COPIES
#define BEGIN(constant) begin(name, constant)
#define END(constant) end(name, constant)
#else
CYCLET_APART static void shared_begin(const char *name, uintptr_t closer)
{
    begin(name, closer);
}

CYCLET_APART static void shared_end(const char *name, uintptr_t closer)
{
    end(name, closer);
}

#define BEGIN(constant) shared_begin(name, constant ? constant : (uintptr_t)name)
#define END(constant) shared_end(name, constant ? constant : (uintptr_t)name)
#endif

#define ENTRY(entry, body) \
    CYCLET_ENTRY void entry(const char *name) \
    { \
        body; \
    }

ENTRY(cyclet_gate_begin, BEGIN(0))
ENTRY(cyclet_gate_scope, BEGIN(CYCLET_SCOPE_CLOSER))
ENTRY(cyclet_gate_end, END(0))
ENTRY(cyclet_gate_scope_end, END(CYCLET_SCOPE_CLOSER))

void cyclet_begin(const char *name)
{
    cyclet_careful(cyclet_name_or_null(name), CYCLET_PLAIN, cyclet_region_begin);
}

void cyclet_gate_plain_scope(const char *name)
{
    cyclet_careful(cyclet_name_or_null(name), CYCLET_PLAIN | CYCLET_SCOPED, cyclet_region_begin);
}

void cyclet_end(const char *name)
{
    cyclet_careful(cyclet_name_or_null(name), CYCLET_PLAIN, cyclet_region_end);
}
