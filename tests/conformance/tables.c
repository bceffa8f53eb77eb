/* Every CPU that the port describes, whether or not it is the one that runs this. */
/* board: qemu-rv32 -DMUST_COUNT=instructions */
#include "../../src/plan/plan.h"
#include "conformance.h"

#define EACH_CPU(words) \
    for (const struct cyclet_words *const *at = cyclet_port_catalog, *words; (words = *at); at++)

static const char *after(const char *text)
{
    return text + cyclet_length(text) + 1;
}

static void expect(bool right, const struct cyclet_words *words, const char *subject,
                   const char *fault)
{
    const char *const parts[] = {"    ", words->cpu->name, ": ", subject, " ", fault, "\n"};

    if (!CHECK(right))
        for (unsigned i = 0; i < LENGTH(parts); i++)
            check_say(parts[i]);
}

/* As a list, on a full unit of that CPU. */
static bool parse(struct cyclet_plan *plan, const struct cyclet_words *words, const char *list)
{
    static uint64_t scratch[1024];
    static struct cyclet_target target;
    struct cyclet_arena arena;
    struct cyclet_fault fault;

    target.cpu = words->cpu;
    target.catalog = cyclet_port_catalog;
    target.present = words->cpu->counters;
    cyclet_arena_init(&arena, scratch, sizeof scratch);
    return cyclet_list_parse(plan, &target, list, &arena, &fault) == 0 && plan->event_count;
}

static bool plans(struct cyclet_plan *plan)
{
    static uint64_t scratch[1024];
    struct cyclet_arena arena;
    struct cyclet_fault fault;

    cyclet_arena_init(&arena, scratch, sizeof scratch);
    return cyclet_plan_groups(plan, &arena, &fault) == 0;
}

static void each_cpu_has_a_name_of_its_own_and_a_width_for_each_counter(void)
{
    EACH_CPU(words)
    {
        const struct cyclet_cpu *cpu = words->cpu;

        for (const struct cyclet_words *const *other = at + 1; *other; other++)
            expect(!cyclet_string_equal(cpu->name, (*other)->cpu->name), words, "the name",
                   "is repeated");
        for (unsigned counter = 0; counter < 32; counter++)
            if (cpu->counters >> counter & 1)
                expect(cpu->widths[counter] >= 8 && cpu->widths[counter] <= 64, words, "a width",
                       "is not 8 to 64");
    }
}

static void each_name_finds_its_own_event(void)
{
    struct cyclet_plan plan;

    EACH_CPU(words)
    {
        unsigned id = words->cpu->first_event;

        for (const char *name = words->names; *name; name = after(after(name)), id++)
            expect(parse(&plan, words, name) && plan.event_count == 1 && plan.events->id == id,
                   words, name, "is spelt like another event, or like a metric");
    }
}

static void each_event_has_one_code_on_a_counter_and_a_caveat_if_unsound(void)
{
    EACH_CPU(words)
    {
        const struct cyclet_row *row = words->cpu->rows;

        for (const char *name = words->names; *name; name = after(after(name))) {
            uint32_t counters = 0;

            expect(row->counters, words, name, "has no counters");
            if (!row->counters)
                return;
            expect(row->trust == CYCLET_TRUST_SOUND || *after(name), words, name, "has no caveat");
            do {
                expect(!(counters & row->counters), words, name, "has two codes on one counter");
                counters |= row->counters;
            } while ((++row)->again);
        }
        expect(!row->counters, words, "a row", "has no name");
    }
}

static void each_portable_name_finds_the_event_that_serves_as_it(void)
{
    struct cyclet_plan plan;

    EACH_CPU(words)
    for (const uint16_t *pair = words->cpu->portable; *pair; pair += 2) {
        const char *name = cyclet_portable_name(pair[0]);

        expect(parse(&plan, words, name) && plan.events->id == pair[1] && plan.events->row, words,
               name, "is given twice, or is also another event's own name");
    }
}

static void each_metric_and_the_default_set_can_be_planned(void)
{
    struct cyclet_plan plan;

    EACH_CPU(words)
    {
        for (const struct cyclet_formula *metric = words->metrics; metric->name; metric++) {
            expect(parse(&plan, words, metric->name) && plan.ratio_count == 1 &&
                       !plan.ratios->note && plans(&plan) && !plan.ratios->note,
                   words, metric->name, "cannot be counted");
            for (const struct cyclet_formula *other = metric + 1; other->name; other++)
                expect(!cyclet_string_equal(metric->name, other->name), words, metric->name,
                       "is repeated");
        }
        expect(parse(&plan, words, NULL) && plans(&plan), words, "the default set", "is refused");
    }
}

void run_tables(void)
{
    RUN(each_cpu_has_a_name_of_its_own_and_a_width_for_each_counter);
    RUN(each_name_finds_its_own_event);
    RUN(each_event_has_one_code_on_a_counter_and_a_caveat_if_unsound);
    RUN(each_portable_name_finds_the_event_that_serves_as_it);
    RUN(each_metric_and_the_default_set_can_be_planned);
}
