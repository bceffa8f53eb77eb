/* The listing of what each counter is set to. */
#include "../session/counters.h"
#include "table.h"

static void put_setting(struct cyclet_line *out, const struct cyclet_chip *chip, unsigned counter,
                        uint32_t code)
{
    cyclet_put(out, "  counter ");
    cyclet_put_number(out, counter);
    cyclet_pad(out, 14);
    cyclet_put_number(out, cyclet_counter_width(&chip->unit, counter));
    cyclet_put(out, " bits");
    cyclet_pad(out, 23);
    cyclet_put(out, "code 0x");
    cyclet_put_hex(out, code);
    cyclet_pad(out, 40);
}

static void put_passes(struct cyclet_line *out, const struct cyclet_chip *chip)
{
    const struct cyclet_plan *plan = &cyclet_plan;

    for (unsigned p = 0; chip->in_regions && p < plan->pass_count; p++) {
        cyclet_put(out, "pass ");
        cyclet_put_number(out, p);
        cyclet_line_end(out);
        for (unsigned i = plan->timers; i < plan->passes[p].width; i++) {
            const struct cyclet_slot *slot = &plan->passes[p].slots[i];
            const struct cyclet_event *event = &plan->events[slot->event];

            put_setting(out, chip, slot->counter, slot->code);
            cyclet_put_event(out, event);
            cyclet_line_end(out);
        }
    }
}

int cyclet_print_counters(cyclet_sink sink, void *user)
{
    struct cyclet_printer printer;
    struct cyclet_line *out = &printer.line;
    struct cyclet_chip chip;

    if (!sink)
        return CYCLET_ERR_ARGUMENT;
    cyclet_chip_open(&chip);
    chip.target.catalog = cyclet_port_catalog;
    cyclet_printer_init(&printer, sink, user);
    put_passes(out, &chip);
    if (chip.settings->programmed || !chip.in_regions) {
        cyclet_put(out, chip.settings->programmed ? "set directly" : "no counter is set");
        cyclet_line_end(out);
    }
    for (unsigned counter = 0; counter < CYCLET_PORT_COUNTERS; counter++) {
        if (!(chip.settings->programmed >> counter & 1))
            continue;
        const char *name =
            cyclet_own_name(cyclet_cpu_names(&chip.target), chip.settings->of[counter].id);
        unsigned options = chip.settings->of[counter].options;

        put_setting(out, &chip, counter, chip.settings->of[counter].code);
        cyclet_put_name(out, name ? name : "raw");
        cyclet_put_modes(out, options);
        cyclet_put_words(out, options & CYCLET_INTERRUPT ? " (interrupts)" : "");
        cyclet_line_end(out);
    }
    return 0;
}
