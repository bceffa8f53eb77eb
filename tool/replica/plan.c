/* The plan, and what the start found out about the chip. */
#include "base/pool.h"
#include "gate/review.h"
#include "gate/timer.h"
#include "replica/reader.h"
#include "session/session.h"

static struct record read_array(struct replica *r, uint64_t address, uint64_t count, uint64_t size,
                                const char *what)
{
    return count ? read_record(r, address, count * size, what) : (struct record){0};
}

void copy_event(struct replica *r, struct cyclet_event *event, struct record record)
{
    struct range range = {NUMBER(record, event, row), extent_of(r, FIELD(row, counters))};

    copy_members(r, event, record, FIELD(event, size));
    if (!range.address || event->name || event->portable)
        return;

    /* An event with no name is spelled from its row. */
    struct cyclet_row *row = own(r, sizeof *row);
    copy_members(r, row, memory_constant(r->request.memory, range, "an event", &r->error),
                 FIELD(row, counters));
    expect(r, row->counters, record, "an event");
    event->row = row;
}

static void copy_events(struct replica *r, struct record plan)
{
    struct record events = read_array(r, NUMBER(plan, plan, events), cyclet_plan.event_count,
                                      ENTRY(event, size), "the events");
    struct record ratios = read_array(r, NUMBER(plan, plan, ratios), cyclet_plan.ratio_count,
                                      ENTRY(ratio, size), "the metrics");

    /* The numbers of regions in a dump count from here. */
    cyclet_plan.events = cyclet_pool_keep(cyclet_plan.event_count * sizeof *cyclet_plan.events);
    cyclet_plan.ratios = own(r, cyclet_plan.ratio_count * sizeof *cyclet_plan.ratios);
    if (!expect_room(r, cyclet_plan.events))
        return;
    for (unsigned i = 0; i < cyclet_plan.event_count; i++)
        copy_event(r, &cyclet_plan.events[i], part_at(r, events, i * ENTRY(event, size)));
    for (unsigned i = 0; i < cyclet_plan.ratio_count; i++) {
        struct record record = part_at(r, ratios, i * ENTRY(ratio, size));
        struct cyclet_ratio *ratio = &cyclet_plan.ratios[i];

        copy_members(r, ratio, record, FIELD(ratio, size));
        for (size_t j = 0; j < G_N_ELEMENTS(ratio->operands); j++)
            ratio->operands[j] =
                (uint16_t)number_at(r, part_of(r, record, FIELD(ratio, operands), 2 * j), 2);
    }
}

static void copy_pass(struct replica *r, struct cyclet_pass *pass, struct record record)
{
    copy_members(r, pass, record, FIELD(pass, size));
    if (!expect(r,
                pass->width <= CYCLET_MAX_SLOTS && pass->width >= cyclet_plan.steady &&
                    pass->width >= cyclet_plan.timers,
                record, "a pass"))
        return;

    struct record slots =
        read_array(r, NUMBER(record, pass, slots), pass->width, ENTRY(slot, size), "a pass");
    pass->slots = own(r, (pass->width + 1U) * sizeof *pass->slots); /* there may be none */
    for (unsigned i = 0; i < pass->width; i++) {
        copy_members(r, &pass->slots[i], part_at(r, slots, i * ENTRY(slot, size)),
                     FIELD(slot, size));
        expect(r, pass->slots[i].event < cyclet_plan.event_count, slots, "a pass");
    }
    pass->first = cyclet_plan.slot_count;
    cyclet_plan.slot_count = (uint16_t)(pass->first + pass->width);
    cyclet_plan.width = MAX(cyclet_plan.width, pass->width);
}

static void copy_passes(struct replica *r, struct record plan)
{
    struct record passes = read_array(r, NUMBER(plan, plan, passes), cyclet_plan.pass_count,
                                      ENTRY(pass, size), "the passes");

    cyclet_plan.passes = own(r, cyclet_plan.pass_count * sizeof *cyclet_plan.passes);
    r->pass_offsets = own(r, cyclet_plan.pass_count * sizeof *r->pass_offsets);
    for (unsigned i = 0; i < cyclet_plan.pass_count; i++) {
        struct record record = part_at(r, passes, i * ENTRY(pass, size));
        uint64_t offset = NUMBER(record, pass, offset);

        copy_pass(r, &cyclet_plan.passes[i], record);
        expect(r, offset <= UINT32_MAX, record, "a pass");
        r->pass_offsets[i] = ENTRY(build, tallies) + offset;
        offset = r->pass_offsets[i] + extent_with(r, FIELD(tally, cells),
                                                  cyclet_plan.passes[i].width, ENTRY(cell, size));
        r->node_size = MAX(r->node_size, offset);
    }
    r->extra_size =
        extent_with(r, FIELD(extra, cells), cyclet_plan.slot_count, ENTRY(extra_cell, size));
}

static void copy_unit(struct replica *r)
{
    struct record unit = read_variable(r, "cyclet_unit");
    struct range range = {NUMBER(unit, unit, cpu), extent_of(r, FIELD(cpu, name))};
    struct cyclet_cpu *cpu = own(r, sizeof *cpu);

    copy_members(r, &cyclet_unit, unit, FIELD(unit, cpu));
    copy_members(r, cpu, memory_constant(r->request.memory, range, "the CPU", &r->error),
                 FIELD(cpu, name));
    cyclet_unit.cpu = cpu;
    cyclet_declared_hz = number_at(r, read_variable(r, "cyclet_declared_hz"), 8);
    cyclet_causes = (uint32_t)number_at(r, read_variable(r, "cyclet_causes"), 4);
    cyclet_timer = own(r, sizeof *cyclet_timer);
    if (cyclet_plan.timers) {
        uint64_t address =
            number_at(r, read_variable(r, "cyclet_timer"), r->request.firmware->word);

        copy_members(r, cyclet_timer,
                     read_record(r, address, extent_of(r, FIELD(timer, hz)), "the timer"),
                     FIELD(timer, hz));
    }
}

void copy_plan(struct replica *r)
{
    struct record plan = read_variable(r, "cyclet_plan");

    copy_members(r, &cyclet_plan, plan, FIELD(plan, events));
    if (!expect(r,
                cyclet_plan.event_count && cyclet_plan.event_count <= CYCLET_MAX_EVENTS &&
                    cyclet_plan.pass_count && cyclet_plan.pass_count <= CYCLET_MAX_EVENTS &&
                    cyclet_plan.ratio_count <= CYCLET_MAX_EVENTS && cyclet_plan.timers <= 1,
                plan, "the plan"))
        return;
    copy_events(r, plan);
    copy_passes(r, plan);
    copy_unit(r);
    if (!r->error && cyclet_tree_init())
        cyclet_session.snapshot = cyclet_pool_keep(cyclet_tree.node_size + cyclet_tree.extra_size);
    cyclet_session.started = expect_room(r, cyclet_session.snapshot);
}
