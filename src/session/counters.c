#include "counters.h"

#include "error.h"

#define MAX_EVENTS 16

#if CYCLET_PORT_THREADS
static _Thread_local struct cyclet_counter_settings all_settings[1];
#else
static struct cyclet_counter_settings all_settings[CYCLET_CORE_RECORDS];
#endif

void cyclet_chip_open(struct cyclet_chip *chip)
{
    const struct cyclet_plan *plan = &cyclet_plan;
    struct cyclet_core *core = cyclet_joined_core();

    cyclet_target_open(&chip->target, &chip->unit, cyclet_port_open);
    chip->port = &core->port;
    chip->settings = &all_settings[CYCLET_CORES > 1 ? core - cyclet_cores : 0];
    chip->in_regions = core->sampling;
    for (unsigned i = 0;
         cyclet_session.started && cyclet_core_is_measuring(core) && i < plan->pass_count; i++)
        chip->in_regions |= plan->passes[i].set;
    chip->settings->programmed &= ~core->taken;
    core->taken = 0;
}

static uint32_t set_of(unsigned counter)
{
    return counter < CYCLET_PORT_COUNTERS ? UINT32_C(1) << counter : UINT32_MAX;
}

static int check_present(uint32_t set, uint32_t present)
{
    if (set == UINT32_MAX || (set & ~present))
        return cyclet_fail(CYCLET_ERR_ARGUMENT, "this chip has no such counter");
    return 0;
}

static int open_present(struct cyclet_chip *chip, uint32_t set)
{
    cyclet_chip_open(chip);
    return check_present(set, chip->unit.present);
}

/* `reserved` is what else must be left alone. */
static int check_free(const struct cyclet_chip *chip, uint32_t set, uint32_t reserved)
{
    if (set & reserved)
        return cyclet_fail(CYCLET_ERR_BUSY, "others may be using this counter");
    if (set & chip->in_regions & ~chip->unit.shared)
        return cyclet_fail(CYCLET_ERR_BUSY, "regions are using this counter");
    return 0;
}

uint32_t cyclet_counters_present(void)
{
    struct cyclet_chip chip;

    cyclet_chip_open(&chip);
    return chip.unit.present;
}

int cyclet_counter_describe(unsigned counter, struct cyclet_counter_info *out)
{
    struct cyclet_chip chip;

    if (!out)
        return cyclet_fail(CYCLET_ERR_ARGUMENT, NULL);

    int error = open_present(&chip, set_of(counter));
    if (error)
        return error;
    cyclet_clear(out, sizeof *out);
    out->width = cyclet_counter_width(&chip.unit, counter);
    out->options = (chip.unit.cpu->filtered >> counter & 1 ? chip.unit.cpu->modes : 0U) |
                   (chip.unit.interrupts >> counter & 1 ? CYCLET_INTERRUPT : 0U);
    out->shared = chip.unit.shared >> counter & 1;
    return 0;
}

/* Plans a list, in one pass, on the `allowed` counters. */
static int plan_once(struct cyclet_chip *chip, struct cyclet_plan *plan, struct cyclet_arena *arena,
                     const char *events, unsigned options, uint32_t allowed)
{
    struct cyclet_fault fault;

    chip->target.catalog = cyclet_port_catalog;

    int error = cyclet_list_parse(plan, &chip->target, events, arena, &fault);
    for (unsigned i = 0; !error && i < plan->event_count; i++) {
        struct cyclet_event *event = &plan->events[i];

        event->options |= (uint8_t)options;
        cyclet_event_admit(event, &chip->target);
        if (!event->counters)
            error = cyclet_fault_event(&fault, CYCLET_ERR_UNAVAILABLE, event->note, event);
        else if ((options & CYCLET_INTERRUPT) && !(event->counters &= chip->unit.interrupts))
            error =
                cyclet_fault_event(&fault, CYCLET_ERR_UNAVAILABLE, "it cannot interrupt", event);
        else if (!(event->counters &= allowed))
            error = cyclet_fault_event(&fault, CYCLET_ERR_CONFLICT, "it needs another one", event);
    }
    if (!error)
        error = cyclet_plan_events(plan, arena, &fault);
    if (error == CYCLET_ERR_MEMORY || (!error && plan->pass_count > 1))
        return cyclet_fail(CYCLET_ERR_CONFLICT, "these events do not fit the counters at once");
    if (error)
        (void)cyclet_fail_with(&fault);
    return error;
}

static void set_counter(struct cyclet_chip *chip, unsigned counter,
                        const struct cyclet_event *event)
{
    uint32_t code = cyclet_event_code(event, counter);
    uint32_t set = set_of(counter);
    unsigned options = event->options & (CYCLET_MODES | CYCLET_INTERRUPT);
    uintptr_t key = cyclet_irq_save();

    cyclet_port_stop(chip->port, set & ~chip->unit.shared);
    cyclet_port_program(chip->port, counter, code, options);
    if (!(set & chip->unit.shared))
        cyclet_port_write(chip->port, counter, 0);
    cyclet_irq_restore(key);
    chip->settings->programmed |= set;
    chip->settings->of[counter].code = code;
    chip->settings->of[counter].id = event->id;
    chip->settings->of[counter].options = (uint8_t)options;
}

static int program(struct cyclet_chip *chip, const char *events, unsigned options, uint32_t allowed,
                   uint8_t *counters, size_t length)
{
    uint64_t
        scratch[(MAX_EVENTS * (sizeof(struct cyclet_event) + sizeof(struct cyclet_slot)) + 512) /
                sizeof(uint64_t)];
    struct cyclet_arena arena;
    struct cyclet_plan plan;

    if (!events || (options & ~(CYCLET_MODES | CYCLET_INTERRUPT)))
        return cyclet_fail(CYCLET_ERR_ARGUMENT, events ? "no such option" : NULL);
    cyclet_arena_init(&arena, scratch, sizeof scratch);
    int error = plan_once(chip, &plan, &arena, events, options, allowed);
    if (error)
        return error;
    if (!counters || plan.event_count > length)
        return cyclet_fail(CYCLET_ERR_ARGUMENT, "more events than there is room for");
    for (unsigned i = 0; i < plan.passes->width; i++) {
        const struct cyclet_slot *slot = &plan.passes->slots[i];

        set_counter(chip, slot->counter, &plan.events[slot->event]);
        counters[slot->event] = slot->counter;
    }
    return plan.event_count;
}

int cyclet_counter_program(unsigned counter, const char *event, unsigned options)
{
    struct cyclet_chip chip;
    uint8_t chosen;
    int result = open_present(&chip, set_of(counter));

    if (!result)
        result = check_free(&chip, set_of(counter), 0);
    if (!result)
        result = program(&chip, event, options, set_of(counter), &chosen, 1);
    return result < 0 ? result : 0;
}

int cyclet_counters_program(const char *events, unsigned options, uint8_t *counters, size_t length)
{
    struct cyclet_chip chip;

    cyclet_chip_open(&chip);
    return program(&chip, events, options, ~chip.in_regions | chip.unit.shared, counters, length);
}

static int switch_counters(uint32_t set, bool on)
{
    struct cyclet_chip chip;
    int error = open_present(&chip, set);

    if (!error)
        error = check_free(&chip, set, on ? 0 : chip.unit.shared);
    if (!error && on && (set & ~chip.settings->programmed))
        error = cyclet_fail(CYCLET_ERR_ARGUMENT, "the counter has no event yet");
    if (error)
        return error;

    uintptr_t key = cyclet_irq_save();
    (on ? cyclet_port_start : cyclet_port_stop)(chip.port, set);
    cyclet_irq_restore(key);
    return 0;
}

int cyclet_counters_start(uint32_t set)
{
    return switch_counters(set, true);
}

int cyclet_counters_stop(uint32_t set)
{
    return switch_counters(set, false);
}

int cyclet_counter_read(unsigned counter, uint64_t *value)
{
    if (!value)
        return cyclet_fail(CYCLET_ERR_ARGUMENT, NULL);

    /* A look at the hardware is slow and may disturb it, so the last one serves. */
    uint32_t present = cyclet_joined_core()->present;
    int error = check_present(set_of(counter), present ? present : cyclet_counters_present());
    if (error)
        return error;
    uintptr_t key = cyclet_irq_save();
    *value = cyclet_port_read(&cyclet_this_core()->port, counter);
    cyclet_irq_restore(key);
    return 0;
}

int cyclet_counter_write(unsigned counter, uint64_t value)
{
    struct cyclet_chip chip;
    int error = open_present(&chip, set_of(counter));

    if (!error)
        error = check_free(&chip, set_of(counter), chip.unit.shared);
    if (error)
        return error;

    uint64_t excess = value;
    for (unsigned bits = cyclet_counter_width(&chip.unit, counter); bits; bits--)
        excess >>= 1;
    if (excess)
        return cyclet_fail(CYCLET_ERR_ARGUMENT, "the value is wider than the counter");

    uintptr_t key = cyclet_irq_save();
    cyclet_port_write(chip.port, counter, value);
    cyclet_irq_restore(key);
    return 0;
}
