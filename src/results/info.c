/* What the session counts, on what, and with what overhead. */
#include "../base/pool.h"
#include "../session/error.h"
#include "results.h"

uint64_t cyclet_clock_hz(void)
{
    uintptr_t key = cyclet_spin_lock();
    uint64_t hz = cyclet_declared_hz ? cyclet_declared_hz : cyclet_unit.clock_hz;

    cyclet_spin_unlock(key);
    return hz;
}

int cyclet_event_find(const char *text)
{
    if (!text)
        return CYCLET_ERR_ARGUMENT;
    if (!cyclet_session.started)
        return CYCLET_ERR_NOT_STARTED;

    struct cyclet_slice name = cyclet_trim(text, cyclet_length(text));
    for (int i = 0; i < cyclet_plan.event_count; i++)
        if (cyclet_name_equal(name, cyclet_plan.events[i].name))
            return i;
    if (cyclet_session.find_event)
        return cyclet_session.find_event(&cyclet_plan, &cyclet_session.target, text);

    unsigned portable = cyclet_portable_find(name);
    int found = CYCLET_ERR_NOT_FOUND;
    for (int i = 0; portable && i < cyclet_plan.event_count; i++) {
        if (cyclet_plan.events[i].portable != portable)
            continue;
        if (!(cyclet_plan.events[i].options & CYCLET_MODES))
            return i;
        /* With a mode filter it stands for the event only if it is the one such. */
        found = found == CYCLET_ERR_NOT_FOUND ? i : CYCLET_ERR_ARGUMENT;
    }
    return found < 0 ? CYCLET_ERR_NOT_FOUND : found;
}

int cyclet_get_event(unsigned event, struct cyclet_event_info *out)
{
    if (!out)
        return CYCLET_ERR_ARGUMENT;
    cyclet_clear(out, sizeof *out);
    if (!cyclet_session.started)
        return CYCLET_ERR_NOT_STARTED;
    if (event >= cyclet_plan.event_count)
        return CYCLET_ERR_NOT_FOUND;

    const struct cyclet_event *found = &cyclet_plan.events[event];
    const char *name = found->name ? found->name : cyclet_portable_name(found->portable);
    out->name = name ? name : "";
    out->note = found->flags ? found->note : NULL;
    out->flags = found->flags;
    return 0;
}

void cyclet_error_counts_get(struct cyclet_error_counts *out)
{
    uintptr_t key = cyclet_spin_lock();

    out->unbalanced = cyclet_tree.unbalanced;
    out->lost = cyclet_tree.lost;
    cyclet_spin_unlock(key);
}

int cyclet_get_info(struct cyclet_info *out)
{
    if (!out)
        return CYCLET_ERR_ARGUMENT;
    cyclet_clear(out, sizeof *out);
    out->cpu = cyclet_unit.cpu ? cyclet_unit.cpu->name : "";
    out->source = cyclet_unit.source ? cyclet_unit.source : "";
    out->memory_needed = cyclet_memory_needed();
    out->clock_hz = cyclet_clock_hz();
    if (!cyclet_session.started)
        return CYCLET_ERR_NOT_STARTED;
    out->events = cyclet_plan.event_count;
    out->passes = cyclet_plan.pass_count;

    struct cyclet_error_counts counts;
    cyclet_error_counts_get(&counts);
    out->unbalanced = counts.unbalanced;
    out->lost = counts.lost;

    uintptr_t key = cyclet_spin_lock();
    out->memory_used = cyclet_pool_used();
    cyclet_spin_unlock(key);
    return 0;
}

/* Reads the overhead from the first pass that has the event, and sets it in all if `set` is. */
static int overhead(const char *event, uint32_t *count, bool set)
{
    int at = count ? cyclet_event_find(event) : CYCLET_ERR_ARGUMENT;
    int result = at < 0 ? at : CYCLET_ERR_UNAVAILABLE;

    for (unsigned i = 0; at >= 0 && i < cyclet_plan.pass_count; i++) {
        int slot = cyclet_pass_find(&cyclet_plan.passes[i], (unsigned)at);

        if (slot < 0)
            continue;

        struct cyclet_slot *found = &cyclet_plan.passes[i].slots[slot];
        if (set) {
            uintptr_t key = cyclet_irq_save();

            found->cost = *count;
            found->cost_fraction = 0;
            cyclet_core_copy_costs(cyclet_this_core());
            cyclet_irq_restore(key);
        } else if (result) {
            *count = found->cost;
        }
        result = 0;
    }
    return result;
}

int cyclet_get_overhead(const char *event, uint32_t *count)
{
    return overhead(event, count, false);
}

int cyclet_set_overhead(const char *event, uint32_t count)
{
    return count > CYCLET_CLOCK_LIMIT - 1 ? CYCLET_ERR_ARGUMENT : overhead(event, &count, true);
}
