#include "core.h"

#include "gate.h"
#include "guard.h"
#include "modes.h"
#include "review.h"

CYCLET_NO_FLOATS_BEGIN

CYCLET_LINKED_BY_NAME struct cyclet_unit cyclet_unit;

#if CYCLET_PARALLEL
struct cyclet_common cyclet_common;
#endif

#if !CYCLET_PORT_THREADS
CYCLET_LINKED_BY_NAME struct cyclet_core cyclet_cores[CYCLET_CORE_RECORDS];
#endif

void cyclet_duties_set(uint32_t set, uint32_t clear)
{
    struct cyclet_common *common = CYCLET_COMMON(cyclet_cores);

    CYCLET_STORE(common->duties, (common->duties & ~clear) | set);
    if (common->duties_changed)
        common->duties_changed();
}

CYCLET_NOINLINE void cyclet_total_set(struct cyclet_running_total *total, uint64_t count)
{
    total->count = count;
    total->since = total->reading->first;
    total->changes++;
}

CYCLET_NOINLINE void cyclet_total_fold(struct cyclet_running_total *total)
{
    cyclet_total_set(total, cyclet_total_now(total));
}

void cyclet_core_fold_totals(struct cyclet_core *core)
{
    for (unsigned i = 0; i < core->pass->width; i++)
        cyclet_total_fold(&core->totals[i]);
}

void cyclet_core_rebase(struct cyclet_core *core, uint32_t set)
{
    cyclet_gate_kind->read_last(core);
    for (unsigned i = cyclet_plan.timers; i < core->pass->width; i++) {
        unsigned counter = core->slots[i].counter;
        struct cyclet_reading *reading = &core->port.readings[counter];
        struct cyclet_running_total *total = &core->totals[i];

        total->reading = reading;
        /* A counter that is not in every pass has no running total that lasts. */
        if (i < cyclet_plan.steady && !(set >> counter & 1))
            continue;
        reading->first = reading->last;
        cyclet_total_set(total, total->count);
#if CYCLET_PORT_WIDE
        if (cyclet_is_wide(counter))
            total->offset = cyclet_whole_reading(core, counter, reading->last) - total->count;
#endif
    }
#if CYCLET_PORT_GUARDED
    for (unsigned i = cyclet_plan.timers; core->set_back && i < core->pass->width; i++)
        (void)cyclet_guard_verdict(core, i, 0);
#endif
    cyclet_consult_witness(core);
}

void cyclet_core_copy_costs(struct cyclet_core *core)
{
    (void)core;
#if !CYCLET_PARALLEL
    for (unsigned i = core->pass->width; i--;)
        core->costs[i] = core->slots[i].cost;
#endif
}

void cyclet_core_load_pass(struct cyclet_core *core, const struct cyclet_pass *pass, uint32_t kept)
{
    uint32_t ours = pass->set & ~cyclet_unit.shared;

    if (CYCLET_PORT_MODES)
        core->filtered = 0;
    core->witnessed = CYCLET_MAX_SLOTS;
    cyclet_port_stop(&core->port, (core->running | ours) & ~kept);
    for (unsigned i = cyclet_plan.timers; i < pass->width; i++) {
        const struct cyclet_slot *slot = &pass->slots[i];

        if (!(kept >> slot->counter & 1))
            cyclet_port_program(&core->port, slot->counter, slot->code, cyclet_slot_modes(slot));
#if CYCLET_PORT_GUARDED
        if (!(kept >> slot->counter & 1))
            cyclet_guard_raise(core, slot->counter);
#endif
        if (CYCLET_PORT_WITNESSED >> slot->counter & 1)
            core->witnessed = (uint8_t)i;
        if (CYCLET_PORT_MODES && cyclet_slot_modes(slot))
            core->filtered |= UINT32_C(1) << slot->counter;
    }
    cyclet_port_start(&core->port, pass->set & ~kept);
    core->pass = pass;
    core->slots = pass->slots;
    cyclet_core_copy_costs(core);
    core->running = ours;
    core->taken |= ours;
    cyclet_core_rebase(core, ~kept);
}

CYCLET_NO_FLOATS_END
