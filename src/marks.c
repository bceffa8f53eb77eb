/* Where the marking macros arrive. Entries that share a calibrated cost are generated from one
 * pattern and differ only in one argument, so that they compile to the same instructions. */
#include "gate.h"

/* Hides whether the closer is the name or NULL, so that neither is handled more cleverly. */
#ifdef __GNUC__
#define OPAQUE(value) __asm__ __volatile__("" : "+&r"(value) : "r"(name))
#else
#define OPAQUE(value) ((void)0)
#endif

#define BEGUN_begin name
#define BEGUN_end NULL
#define QUICK_ENTRY(entry, gate, closed_by) \
    CYCLET_ENTRY void entry(const char *name) \
    { \
        const char *closer = closed_by; \
        OPAQUE(closer); \
        uintptr_t key = CYCLET_LOCK(); \
        struct cyclet_core *core = CYCLET_JOINED_CORE(BEGUN_##gate); \
\
        if (CYCLET_RARELY(!core->gate)) \
            CYCLET_UNLOCK(key); \
        else \
            core->gate(name, core, key, closer); \
    }

QUICK_ENTRY(cyclet_gate_begin, begin, name)
QUICK_ENTRY(cyclet_gate_scope, begin, NULL)
QUICK_ENTRY(cyclet_gate_end, end, name)
QUICK_ENTRY(cyclet_gate_scope_end, end, NULL)

void cyclet_frame_mute(struct cyclet_frame *frame)
{
    cyclet_frame_soil(frame);
    frame->hinder &= ~CYCLET_FRAME_MUTED;
    if (frame->rare.paused || frame->rare.skipped)
        frame->hinder |= CYCLET_FRAME_MUTED;
}

static void pause_counting(struct cyclet_call *call)
{
    call->core->top->rare.paused++;
    cyclet_frame_mute(call->core->top);
}

static void resume_counting(struct cyclet_call *call)
{
    struct cyclet_frame *top = call->core->top;

    /* A region that began in the pause and is still open would take those inside it along. */
    if (!top->rare.paused || (top->rare.paused == 1 && top->rare.skipped)) {
        top->rare.flags |= CYCLET_FLAG_UNBALANCED;
        cyclet_count_mishap(&cyclet_session.unbalanced, 1);
    }
    if (top->rare.paused)
        top->rare.paused--;
    cyclet_frame_mute(top);
}

CYCLET_CAREFUL_ENTRY(cyclet_gate_pause, pause_counting)
CYCLET_CAREFUL_ENTRY(cyclet_gate_resume, resume_counting)
CYCLET_CAREFUL_ENTRY(cyclet_gate_poll, cyclet_poll_port)

void(cyclet_poll)(void)
{
    cyclet_gate_poll("");
}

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
