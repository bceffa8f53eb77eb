/* `cyclet list`: the CPUs, or what one of them can count. */
#include <inttypes.h>

#include "cli/command.h"
#include "model/catalog.h"
#include "util/complain.h"
#include "write/page.h"

static void list_cpus(struct page *page)
{
    struct cyclet_target target;

    page_column(page, "cpu", false);
    page_column(page, "about", false);
    for (unsigned i = 0; catalog_at(i, &target); i++) {
        page_row(page, TONE_PLAIN);
        page_text(page, target.cpu->name);
        page_text(page, cyclet_cpu_names(&target)->about);
    }
    page_table(page, "CPUs");
    page_prose(page, "`cyclet list CPU` gives a CPU's events and metrics.");
}

/* As "0,2-5". */
static void put_counters(GString *to, uint32_t set)
{
    for (unsigned first = 0; first < 32; first++) {
        unsigned last = first;

        if (!(set >> first & 1))
            continue;
        while (last < 31 && (set >> (last + 1) & 1))
            last++;
        g_string_append_printf(to, "%s%u", to->len ? "," : "", first);
        if (last > first)
            g_string_append_printf(to, "-%u", last);
        first = last;
    }
}

/* An event has a row for each code that it goes by, and its words stand on the first. */
static void list_events(struct page *page, const struct cyclet_words *words)
{
    static const char *const trusts[] = {"", "doubtful", "never counts"};
    static const char *const headings[] = {"event", "portable", "code", "counters", "meaning"};
    const struct cyclet_cpu *cpu = words->cpu;
    unsigned id = cpu->first_event - 1U;

    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        page_column(page, headings[i], false);
    for (const struct cyclet_row *row = cpu->rows; row->counters; row++) {
        id += !row->again;
        if (row->again && !(row->counters & cpu->counters))
            continue; /* a stand-in, for chips that lack the unit */

        const char *const *meaning = &words->meanings[2 * (size_t)(id - cpu->first_event)];
        const char *caveat = !row->again || row->trust ? meaning[1] : "";

        page_row(page, row->trust ? TONE_DOUBT : TONE_PLAIN);
        page_text(page, row->again ? "" : cyclet_own_name(words, id));
        for (const uint16_t *pair = cpu->portable; *pair && !row->again; pair += 2)
            if (pair[1] == id)
                g_string_append_printf(page->cell, "%s%s", page->cell->len ? " " : "",
                                       cyclet_portable_name(pair[0]));
        page_cell(page);
        g_string_printf(page->cell, "0x%" PRIx32, row->code);
        page_cell(page);
        put_counters(page->cell, row->counters & cpu->counters);
        page_cell(page);
        g_string_assign(page->cell, row->again ? "" : meaning[0]);
        if (row->trust || *caveat)
            g_string_append_printf(page->cell, "%s(%s%s%s)", row->again ? "" : " ",
                                   trusts[row->trust], row->trust && *caveat ? ": " : "", caveat);
        page_cell(page);
    }
    page_table(page, "Events");
}

/* The chip must have its events, and counters enough for them all at once. */
static bool can_count(const struct cyclet_target *target, const char *metric)
{
    static uint64_t memory[4096];
    struct cyclet_arena arena;
    struct cyclet_fault fault;
    struct cyclet_plan plan;

    cyclet_arena_init(&arena, memory, sizeof memory);
    return !cyclet_list_parse(&plan, target, metric, &arena, &fault) &&
           !cyclet_plan_groups(&plan, &arena, &fault) && !plan.ratios->note;
}

static void list_metrics(struct page *page, const struct cyclet_target *target)
{
    g_autoptr(GPtrArray) metrics = catalog_metrics(target);
    const struct cyclet_words *words = cyclet_cpu_names(target);

    page_column(page, "metric", false);
    page_column(page, "formula", false);
    page_column(page, "better", false);
    page_column(page, "meaning", false);
    for (unsigned i = 0; i < metrics->len; i++) {
        const struct cyclet_formula *formula = metrics->pdata[i];
        const char *names[3] = {NULL};

        if (!can_count(target, formula->name))
            continue;
        for (unsigned j = 0; j < 3; j++) {
            struct cyclet_event event;

            if (!formula->operands[j])
                continue;
            cyclet_event_init(&event, target->cpu, formula->operands[j]);
            names[j] = cyclet_own_name(words, event.id);
        }
        page_row(page, TONE_PLAIN);
        page_text(page, formula->name);
        if (names[1])
            g_string_printf(page->cell, "(%s + %s) / %s", names[0], names[1], names[2]);
        else
            g_string_printf(page->cell, "%s / %s", names[0], names[2]);
        page_cell(page);
        page_text(page, formula->kind & CYCLET_HIGHER_IS_BETTER ? "higher" : "lower");
        page_text(page, formula->meaning);
    }
    page_table(page, "Metrics");
}

static int list(int count, char **operands)
{
    struct cyclet_target target;
    struct page page;

    if (count && !catalog_find(operands[0], &target))
        return complain_of_cpu(operands[0]);
    page_open(&page, stdout, MEDIUM_TEXT);
    if (count) {
        const struct cyclet_words *words = cyclet_cpu_names(&target);

        page_title(&page, "%s: %s", target.cpu->name, words->about);
        page_prose(&page, "Default events: %s", words->defaults);
        list_events(&page, words);
        list_metrics(&page, &target);
    } else {
        list_cpus(&page);
    }
    page_close(&page);
    return STATUS_FINE;
}

const struct command command_list = {
    .name = "list",
    .operands = "[CPU]",
    .most = 1,
    .summary = "the CPUs, or one CPU's events and metrics",
    .about = "Lists the CPUs, or one CPU's events and metrics with their meanings and caveats.",
    .examples = "cyclet list cv32e40p\n",
    .operand_at = catalog_name_at,
    .run = list,
};
