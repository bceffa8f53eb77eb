/* `cyclet plan`: the target's own parser and planner, run on the host. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "cli/command.h"
#include "model/catalog.h"
#include "model/words.h"
#include "plan/fault.h"
#include "util/complain.h"
#include "util/spelling.h"
#include "write/json.h"
#include "write/page.h"
#include "write/plan_source.h"

#define ARENA (4 << 20) /* 512 passes of 32 counters take under 1 MiB */
#define DEFAULT_REGIONS 32
#define DEFAULT_NAME "event_plan"
#define BUSIEST 4      /* counts in a cycle that an event other than cycles is allowed */
#define TOO_OFTEN 1000 /* cycles */
#define ENDLESS 56     /* a counter this wide takes years to wrap */

enum format {
    FORMAT_TABLE,
    FORMAT_JSON,
    FORMAT_C
};

static const char *const formats[] = {"table", "json", "c", NULL};

static struct {
    unsigned format;
    uint64_t regions, hz;
    uint32_t counters; /* that the chip has, a bit for each; 0 if not given */
    const char *name;
} given = {.regions = DEFAULT_REGIONS};

struct outcome {
    struct cyclet_target target;
    struct cyclet_plan plan;
    uint64_t regions, events; /* for CYCLET_MEMORY_SIZE */
    uint64_t poll_cycles;     /* 0 if it is never needed */
    uint64_t hz;
};

static int complain_of_list(const struct cyclet_target *target, const struct cyclet_fault *fault)
{
    const struct cyclet_words *words = cyclet_cpu_names(target);
    g_autoptr(GPtrArray) metrics = catalog_metrics(target);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    char text[160];

    cyclet_append_fault(&(struct cyclet_buffer){text, text + sizeof text}, fault);
    if (fault->error != CYCLET_ERR_UNKNOWN || fault->reason)
        return complain("%s", text);

    for (unsigned id = 1; cyclet_portable_name(id); id++)
        g_ptr_array_add(names, (gpointer)cyclet_portable_name(id));
    for (unsigned i = 0; i < metrics->len; i++)
        g_ptr_array_add(names, (gpointer)((const struct cyclet_formula *)metrics->pdata[i])->name);
    for (unsigned id = target->cpu->first_event; cyclet_own_name(words, id); id++)
        g_ptr_array_add(names, (gpointer)cyclet_own_name(words, id));

    g_autofree char *cut = g_strndup(fault->subject.text, fault->subject.length);
    g_autofree char *typed = g_utf8_make_valid(cut, -1);
    g_autofree char *hint = event_suggestion(typed, names);
    if (*hint)
        return complain("%s%s", text, hint);
    return complain("%s: see `cyclet list %s`", text, target->cpu->name);
}

/* Half of the narrowest counter's range, which leaves room for a late tick. */
static uint64_t poll_cycles(const struct cyclet_cpu *cpu, const struct cyclet_plan *plan)
{
    uint64_t least = 0;

    for (const struct cyclet_pass *pass = plan->passes; pass < plan->passes + plan->pass_count;
         pass++) {
        for (const struct cyclet_slot *slot = pass->slots; slot < pass->slots + pass->width;
             slot++) {
            unsigned width = cpu->widths[slot->counter];
            unsigned pace = plan->events[slot->event].portable == CYCLET_CYCLES ? 1 : BUSIEST;
            uint64_t cycles = width < ENDLESS ? (UINT64_C(1) << width) / 2 / pace : 0;

            if (cycles && (!least || cycles < least))
                least = cycles;
        }
    }
    return least;
}

/* The tool's pointers are as wide as any target's, so the figure is enough for each. */
static uint64_t memory_bytes(const struct outcome *outcome)
{
    return CYCLET_MEMORY_SIZE(outcome->regions, outcome->events);
}

static const char *own_or_listed(const struct outcome *outcome, const struct cyclet_event *event)
{
    return event->row ? cyclet_own_name(cyclet_cpu_names(&outcome->target), event->id)
                      : event->name;
}

static void put_note(struct json *json, const char *name, const char *note)
{
    put_json_open(json, NULL, '{');
    put_json_text(json, "name", name);
    put_json_text(json, "reason", note);
    put_json_close(json, '}');
}

static void put_notes(struct json *json, const char *key, const struct cyclet_plan *plan,
                      unsigned flag)
{
    put_json_open(json, key, '[');
    for (unsigned i = 0; i < plan->event_count; i++)
        if (plan->events[i].flags & flag)
            put_note(json, plan->events[i].name, plan->events[i].note);
    for (unsigned i = 0; flag == CYCLET_FLAG_UNAVAILABLE && i < plan->ratio_count; i++)
        if (plan->ratios[i].note)
            put_note(json, plan->ratios[i].name, plan->ratios[i].note);
    put_json_close(json, ']');
}

static void show_json(const struct outcome *outcome)
{
    const struct cyclet_plan *plan = &outcome->plan;
    struct json *json = &(struct json){.out = stdout};

    put_json_open(json, NULL, '{');
    put_json_count(json, "format", JSON_FORMAT, true);
    put_json_text(json, "cpu", outcome->target.cpu->name);
    put_json_open(json, "passes", '[');
    for (unsigned i = 0; i < plan->pass_count; i++) {
        put_json_open(json, NULL, '[');
        for (unsigned j = 0; j < plan->passes[i].width; j++) {
            const struct cyclet_slot *slot = &plan->passes[i].slots[j];
            const struct cyclet_event *event = &plan->events[slot->event];

            put_json_open(json, NULL, '{');
            put_json_text(json, "event", own_or_listed(outcome, event));
            put_json_count(json, "counter", slot->counter, true);
            put_json_count(json, "code", cyclet_event_code(event, slot->counter), true);
            put_json_text(json, "name", event->name);
            put_json_close(json, '}');
        }
        put_json_close(json, ']');
    }
    put_json_close(json, ']');
    put_notes(json, "unavailable", plan, CYCLET_FLAG_UNAVAILABLE);
    put_notes(json, "doubtful", plan, CYCLET_FLAG_DOUBTFUL);
    put_json_open(json, "memory", '{');
    put_json_count(json, "bytes", memory_bytes(outcome), true);
    put_json_count(json, "regions", outcome->regions, true);
    put_json_count(json, "events", outcome->events, true);
    put_json_close(json, '}');
    put_json_count(json, "poll_cycles", outcome->poll_cycles, outcome->poll_cycles);
    put_json_real(json, "poll_seconds",
                  outcome->poll_cycles && outcome->hz
                      ? (double)outcome->poll_cycles / (double)outcome->hz
                      : NAN);
    put_json_close(json, '}');
}

static void show_passes(struct page *page, const struct outcome *outcome)
{
    const struct cyclet_plan *plan = &outcome->plan;
    g_autofree char *title = g_strdup_printf("%s: %u pass%s", outcome->target.cpu->name,
                                             plan->pass_count, plan->pass_count == 1 ? "" : "es");

    page_column(page, "pass", true);
    page_column(page, "counter", true);
    page_column(page, "code", true);
    page_column(page, "event", false);
    page_column(page, "listed as", false);
    for (unsigned i = 0; i < plan->pass_count; i++) {
        for (unsigned j = 0; j < plan->passes[i].width; j++) {
            const struct cyclet_slot *slot = &plan->passes[i].slots[j];
            const struct cyclet_event *event = &plan->events[slot->event];
            const char *own = own_or_listed(outcome, event);

            page_row(page, event->flags ? TONE_DOUBT : TONE_PLAIN);
            page_number(page, i, true);
            page_number(page, slot->counter, true);
            g_string_printf(page->cell, "0x%" PRIx32, cyclet_event_code(event, slot->counter));
            page_cell(page);
            page_text(page, own);
            page_text(page, same_spelling(own, event->name) ? "" : event->name);
        }
    }
    page_table(page, title);
}

static void show_table(const struct outcome *outcome)
{
    const struct cyclet_plan *plan = &outcome->plan;
    g_autoptr(GString) time = g_string_new(NULL);
    struct page page;

    page_open(&page, stdout, MEDIUM_TEXT);
    show_passes(&page, outcome);
    for (const struct cyclet_event *event = plan->events; event < plan->events + plan->event_count;
         event++)
        if (event->flags)
            page_prose(&page, "%s is %s%s%s.", event->name,
                       event->counters ? "doubtful" : "unavailable", event->note ? ": " : "",
                       event->note ? event->note : "");
    for (unsigned i = 0; i < plan->ratio_count; i++)
        if (plan->ratios[i].note)
            page_prose(&page, "%s is unavailable: %s.", plan->ratios[i].name, plan->ratios[i].note);
    page_prose(&page,
               "Memory: at most %" PRIu64 " bytes for %" PRIu64
               " regions, or CYCLET_MEMORY_SIZE(%" PRIu64 ", %" PRIu64 ").",
               memory_bytes(outcome), outcome->regions, outcome->regions, outcome->events);
    if (outcome->hz) {
        put_value(g_string_append(time, ", or "), &(struct column){.kind = COLUMN_TIME},
                  1e9 * (double)outcome->poll_cycles / (double)outcome->hz);
    }
    if (outcome->poll_cycles && outcome->poll_cycles < TOO_OFTEN)
        page_prose(&page,
                   "Polling: a counter may wrap in %" PRIu64
                   " cycles, which is too soon for a tick. Keep regions short.",
                   2 * outcome->poll_cycles);
    else if (outcome->poll_cycles)
        page_prose(&page,
                   "Polling: call cyclet_poll at least every %" PRIu64
                   " cycles%s, and in every period of a timer that reloads.",
                   outcome->poll_cycles, time->str);
    else
        page_prose(&page, "Polling: not needed.");
    page_close(&page);
}

/* Those of a full unit, and those that stand in where it is missing, as SysTick does. */
static uint32_t possible_counters(const struct cyclet_cpu *cpu)
{
    uint32_t counters = cpu->counters;

    for (const struct cyclet_row *row = cpu->rows; row->counters; row++)
        counters |= row->counters;
    return counters;
}

static bool read_name(const char *text)
{
    given.name = text;
    return g_regex_match_simple("^[A-Za-z_][A-Za-z_0-9]*\\z", text, 0, 0) ||
           !complain("--name takes a C identifier, not '%s'", text);
}

/* Numbers and ranges, as `cyclet list` shows them: 0,2-4. */
static bool read_counters(const char *text)
{
    g_auto(GStrv) ranges = g_strsplit(text, ",", -1);
    bool valid = *ranges;

    for (char **range = ranges; valid && *range; range++) {
        char *rest = *range;
        guint64 first = 0;
        guint64 last = 0;

        valid = g_ascii_string_to_unsigned(strsep(&rest, "-"), 10, 0, 31, &first, NULL) &&
                g_ascii_string_to_unsigned(rest ? rest : *range, 10, first, 31, &last, NULL);
        if (valid)
            given.counters |= (uint32_t)((UINT64_C(2) << last) - (UINT64_C(1) << first));
    }
    if (!valid)
        complain("--counters takes numbers from 0 to 31 and ranges, as in 0,2-4; not '%s'", text);
    return valid;
}

static int run_plan(int count, char **operands)
{
    struct outcome outcome = {.regions = given.regions, .hz = given.hz};
    struct cyclet_plan *plan = &outcome.plan;
    const char *list = operands[count - 1];
    static char memory[ARENA];
    struct cyclet_arena arena;
    struct cyclet_fault fault;

    if (!catalog_find(operands[0], &outcome.target))
        return complain_of_cpu(operands[0]);
    if (given.counters & ~possible_counters(outcome.target.cpu))
        return complain(
            "%s has no counter %u: see `cyclet list %s`", outcome.target.cpu->name,
            cyclet_lowest_counter(given.counters & ~possible_counters(outcome.target.cpu)),
            outcome.target.cpu->name);
    if (given.counters)
        outcome.target.present = given.counters;
    if (given.name && given.format != FORMAT_C)
        return complain("--name goes with --format c");
    if (given.format == FORMAT_C && !strcmp(outcome.target.cpu->name, "linux"))
        return complain("on Linux the counters are dealt out as the program starts, so there is no "
                        "constant plan: use cyclet_start");
    if (!g_utf8_validate(list, -1, NULL))
        return complain("the event list is not UTF-8");
    cyclet_arena_init(&arena, memory, ARENA);
    if (cyclet_list_parse(plan, &outcome.target, list, &arena, &fault) ||
        cyclet_plan_groups(plan, &arena, &fault))
        return complain_of_list(&outcome.target, &fault);

    outcome.events = plan->hint;
    outcome.poll_cycles = poll_cycles(outcome.target.cpu, plan);
    if (given.format == FORMAT_JSON)
        show_json(&outcome);
    else if (given.format == FORMAT_C)
        plan_source(stdout, plan, outcome.target.cpu->name, list,
                    given.name ? given.name : DEFAULT_NAME);
    else
        show_table(&outcome);
    return STATUS_FINE;
}

static const struct command_option options[] = {
    {"format", "FORMAT", "what to write", .choice = &given.format, .choices = formats},
    {"name", "NAME", "the constant plan's name in C (default: " DEFAULT_NAME ")",
     .read = read_name},
    {"counters", "LIST", "the counters that your chip has, as in 0,2-4 (default: all)",
     .read = read_counters},
    {"regions", "N",
     "the places in the call tree to allow memory for (default: " G_STRINGIFY(DEFAULT_REGIONS) ")",
     .count = &given.regions, .most = MAX_REGIONS},
    {"clock", "HZ", "the core's clock, to give the polling interval as a time", .count = &given.hz,
     .most = UINT64_MAX},
    {0},
};

const struct command command_plan = {
    .name = "plan",
    .operands = "CPU EVENTS",
    .least = 2,
    .most = 2,
    .summary = "which counter gets which event, and the memory needed",
    .about = "Shows what cyclet_start would do with a list of events: which counter gets which, in "
             "how many passes, the memory that it needs, and how often to poll.\n"
             "The format c is a constant plan for cyclet_start_plan, with which the target needs "
             "no parser or planner.",
    .examples = "cyclet plan --clock 600000000 mips74k cycles,cpi,l1d-miss-rate\n"
                "cyclet plan --format c cortex-m55 cycles,cpi,l1d-miss-rate > plan.c\n",
    .options = options,
    .operand_at = catalog_name_at,
    .run = run_plan,
};
