/* An event, from its constant to the counters that can count it on this chip. */
#include "plan.h"

int cyclet_fault_at(struct cyclet_fault *fault, int error, const char *reason,
                    const struct cyclet_slice *subject)
{
    fault->error = error;
    fault->reason = reason;
    fault->subject.text = subject ? subject->text : NULL;
    fault->subject.length = subject ? subject->length : 0;
    return error;
}

int cyclet_fault_event(struct cyclet_fault *fault, int error, const char *reason,
                       const struct cyclet_event *event)
{
    fault->error = error;
    fault->reason = reason;
    cyclet_slice_of(&fault->subject, event ? event->name : NULL);
    return error;
}

void cyclet_event_init(struct cyclet_event *event, const struct cyclet_cpu *cpu, unsigned id)
{
    cyclet_clear(event, sizeof *event);
    if (id < CYCLET_PORTABLE_END_)
        event->portable = (uint8_t)id;
    for (const uint16_t *pair = cpu->portable; *pair; pair += 2) {
        if (pair[0] == id || pair[1] == id) {
            event->portable = (uint8_t)pair[0];
            id = pair[1];
            break;
        }
    }
    event->id = (uint16_t)id;
    event->note = "not an event of this CPU";

    unsigned at = cpu->first_event - 1U;
    for (const struct cyclet_row *row = cpu->rows; row->counters; row++) {
        at += !row->again;
        if (at != id)
            continue;
        if (!row->again) {
            event->row = row;
            event->code = row->code;
            event->note = "never counts on this CPU";
        }
        if (row->trust != CYCLET_TRUST_DEAD) {
            event->counters |= row->counters;
            event->note = NULL;
        }
    }
}

void cyclet_event_admit(struct cyclet_event *event, const struct cyclet_target *target)
{
    const struct cyclet_cpu *cpu = target->cpu;
    unsigned modes = event->options & CYCLET_MODES;
    uint32_t counters = event->counters & target->present;
    const char *refusal = NULL;

    if (!event->counters)
        refusal = event->note;
    else if (!counters)
        refusal = target->missing ? target->missing : "this chip has no counter for it";
    else if (modes && (!(modes & cpu->modes) || !(counters &= cpu->filtered)))
        refusal = "no such mode filter here";
    else if (target->check)
        refusal = target->check(event->code, event->options, &counters);

    event->counters = refusal ? 0 : counters;
    if (refusal) {
        event->note = refusal;
        event->flags = CYCLET_FLAG_UNAVAILABLE;
    }
}

const struct cyclet_row *cyclet_event_row(const struct cyclet_event *event, unsigned counter)
{
    const struct cyclet_row *row = event->row;

    while (row && !(row->counters >> counter & 1) && row[1].again)
        row++;
    return row;
}

uint32_t cyclet_event_code(const struct cyclet_event *event, unsigned counter)
{
    const struct cyclet_row *row = cyclet_event_row(event, counter);

    return row ? row->code : event->code;
}

bool cyclet_event_alike(const struct cyclet_event *a, const struct cyclet_event *b)
{
    return a->id == b->id && a->code == b->code;
}
