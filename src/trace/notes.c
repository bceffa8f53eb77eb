/* Instants and plotted values. They pass the gate for its time, and their work is charged to no
 * region but for the few instructions of the call. */
#include <cyclet/trace.h>

#include "../base/pool.h"
#include "../gate/gate.h"
#include "timeline.h"

CYCLET_NO_FLOATS_BEGIN

struct note {
    const char *name;
    const int32_t *value;
};

/* NULL if there is no memory. Two tasks may each add the same name, which does no harm. */
static const struct cyclet_note_name *keep_note_name(struct cyclet_timeline *timeline,
                                                     const char *text)
{
    struct cyclet_note_name *name = CYCLET_LOAD(timeline->note_names);

    while (name && !cyclet_string_equal(name->text, text))
        name = name->next;
    if (name || !(text = cyclet_name_copy(text)))
        return name;
    if (!(name = cyclet_pool_keep(sizeof *name))) {
        cyclet_name_free(text);
        return NULL;
    }
    name->text = text;

    uintptr_t key = cyclet_spin_lock();
    name->next = timeline->note_names;
    CYCLET_STORE(timeline->note_names, name);
    cyclet_spin_unlock(key);
    return name;
}

static void add_note(const void *argument, struct cyclet_core *core)
{
    const struct note *note = argument;
    struct cyclet_timeline *timeline = cyclet_timeline();
    struct cyclet_call call;

    if (!timeline || !CYCLET_LOAD(timeline->number))
        return;
    cyclet_step_out(&call, note->name, core);

    const struct cyclet_note_name *name = keep_note_name(timeline, call.name);
    (void)cyclet_step_in(&call);
    cyclet_record_note(timeline, name, note->value);
}

void(cyclet_trace_instant)(const char *name)
{
    const struct note note = {name, NULL};

    cyclet_pass_gate(&note, add_note);
}

void(cyclet_trace_value)(const char *name, int32_t value)
{
    const struct note note = {name, &value};

    cyclet_pass_gate(&note, add_note);
}

CYCLET_NO_FLOATS_END
