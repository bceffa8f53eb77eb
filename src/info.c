/* What the session counts, on what, and with what overhead. */
#include "results.h"

static uint64_t declared_hz;

void cyclet_set_clock(uint64_t hz)
{
    uintptr_t key = cyclet_hold();

    declared_hz = hz;
    cyclet_release(key);
}

uint64_t cyclet_clock_hz(void)
{
    uintptr_t key = cyclet_hold();
    uint64_t hz = declared_hz ? declared_hz : cyclet_session.unit.clock_hz;

    cyclet_release(key);
    return hz;
}

int cyclet_event_find(const char *text)
{
    const struct cyclet_plan *plan = &cyclet_session.plan;

    if (!text)
        return CYCLET_ERR_ARGUMENT;
    if (!cyclet_session.started)
        return CYCLET_ERR_NOT_STARTED;

    struct cyclet_slice name = cyclet_trim(text, cyclet_length(text));
    for (int i = 0; i < plan->event_count; i++)
        if (cyclet_spells(name, plan->events[i].name))
            return i;
    if (cyclet_session.find_event)
        return cyclet_session.find_event(plan, &cyclet_session.target, text);

    unsigned portable = cyclet_portable_find(name);
    for (int i = 0; portable && i < plan->event_count; i++)
        if (plan->events[i].portable == portable)
            return i;
    return CYCLET_ERR_NOT_FOUND;
}

int cyclet_cycles_event(void)
{
    const struct cyclet_plan *plan = &cyclet_session.plan;

    for (int i = 0; i < plan->event_count; i++)
        if (plan->events[i].portable == CYCLET_CYCLES && plan->events[i].counters)
            return i;
    return CYCLET_ERR_UNAVAILABLE;
}

static const char *name_of(const struct cyclet_event *event)
{
    return event->name ? event->name : cyclet_portable_name(event->portable);
}

void cyclet_put_modes(struct cyclet_line *line, unsigned options)
{
    char modes[CYCLET_MODES_TEXT];

    cyclet_put_name(line, cyclet_modes_text(modes, options));
}

void cyclet_put_event(struct cyclet_line *line, const struct cyclet_event *event)
{
    if (name_of(event)) {
        cyclet_put_name(line, name_of(event));
    } else {
        /* Codes repeat from one counter to the next, so a counter is part of the name. */
        cyclet_put_char(line, 'r');
        cyclet_put_hex(line, event->code);
        cyclet_put_char(line, '@');
        unsigned counter = 0;
        while (event->row && !(event->row->counters >> counter & 1))
            counter++;
        cyclet_put_number(line, event->row ? counter : event->id);
    }
    if (!event->name)
        cyclet_put_modes(line, event->options);
}

int cyclet_get_event(unsigned event, struct cyclet_event_info *out)
{
    if (!out)
        return CYCLET_ERR_ARGUMENT;
    cyclet_clear(out, sizeof *out);
    if (!cyclet_session.started)
        return CYCLET_ERR_NOT_STARTED;
    if (event >= cyclet_session.plan.event_count)
        return CYCLET_ERR_NOT_FOUND;

    const struct cyclet_event *found = &cyclet_session.plan.events[event];
    out->name = name_of(found) ? name_of(found) : "";
    out->note = found->flags ? found->note : NULL;
    out->flags = found->flags;
    return 0;
}

int cyclet_get_info(struct cyclet_info *out)
{
    const struct cyclet_session *session = &cyclet_session;

    if (!out)
        return CYCLET_ERR_ARGUMENT;
    cyclet_clear(out, sizeof *out);
    out->cpu = session->unit.cpu ? session->unit.cpu->name : "";
    out->source = session->unit.source ? session->unit.source : "";
    out->memory_needed = cyclet_memory_needed;
    out->clock_hz = cyclet_clock_hz();
    if (!session->started)
        return CYCLET_ERR_NOT_STARTED;
    out->events = session->plan.event_count;
    out->passes = session->plan.pass_count;

    uintptr_t key = cyclet_hold();
    out->memory_used = (size_t)(session->pool.arena.next - session->pool.start);
    out->unbalanced = session->unbalanced;
    out->lost = session->lost;
    cyclet_release(key);
    return 0;
}

/* Reads the overhead from the first pass that has the event, and sets it in all if `set` is. */
static int overhead(const char *event, uint32_t *count, bool set)
{
    const struct cyclet_plan *plan = &cyclet_session.plan;
    int at = count ? cyclet_event_find(event) : CYCLET_ERR_ARGUMENT;
    int result = at < 0 ? at : CYCLET_ERR_UNAVAILABLE;

    for (unsigned i = 0; at >= 0 && i < plan->pass_count; i++) {
        int slot = cyclet_pass_find(&plan->passes[i], (unsigned)at);

        if (slot < 0)
            continue;
        int32_t *cost = &plan->passes[i].slots[slot].cost[CYCLET_INTO_END];
        if (set) {
            *cost = (int32_t)*count;
            cyclet_slot_add_costs(&plan->passes[i].slots[slot]);
        } else if (result) {
            *count = (uint32_t)*cost;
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
    return count > INT32_MAX / 2 ? CYCLET_ERR_ARGUMENT : overhead(event, &count, true);
}
