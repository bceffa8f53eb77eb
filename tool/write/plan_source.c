#include "write/plan_source.h"

#include <cyclet/plan.h>
#include <inttypes.h>

#include "util/escape.h"

/* Opens an element, whose first members are these two. */
static void put_name_and_note(GString *to, const char *name, const char *note)
{
    put_c_string(g_string_append(to, "    {"), name);
    put_c_string(g_string_append(to, ", "), note);
}

/* By its constant's name, since the value may change from one version to the next. */
static void put_portable(GString *to, unsigned portable)
{
    const char *name = cyclet_portable_name(portable);

    g_string_append(to, name ? "CYCLET_" : "0");
    for (; name && *name; name++)
        g_string_append_c(to, *name == '-' ? '_' : g_ascii_toupper(*name));
}

static void put_events(GString *to, const struct cyclet_plan *plan, const char *name)
{
    g_string_append_printf(to, "static const struct cyclet_planned_event %s_events[] = {\n", name);
    for (unsigned i = 0; i < plan->event_count; i++) {
        const struct cyclet_event *event = &plan->events[i];

        put_name_and_note(to, event->name, event->flags ? event->note : NULL);
        g_string_append_printf(to, ", 0x%" PRIx32 ", 0x%" PRIx32 ", ", event->code,
                               event->counters);
        put_portable(to, event->portable);
        g_string_append_printf(to, ", %u, %u},\n", event->options, event->flags);
    }
    g_string_append(to, "};\n\n");
}

static void put_metrics(GString *to, const struct cyclet_plan *plan, const char *name)
{
    g_string_append_printf(to, "static const struct cyclet_planned_metric %s_metrics[] = {\n",
                           name);
    for (unsigned i = 0; i < plan->ratio_count; i++) {
        const struct cyclet_ratio *ratio = &plan->ratios[i];

        put_name_and_note(to, ratio->name, ratio->note);
        g_string_append_printf(to, ", {%u, %u, %u}, %u},\n", ratio->operands[0], ratio->operands[1],
                               ratio->operands[2], ratio->kind);
    }
    g_string_append(to, "};\n\n");
}

static void put_slots(GString *to, const struct cyclet_plan *plan, const char *name)
{
    g_string_append_printf(to, "static const struct cyclet_planned_slot %s_slots[] = {\n", name);
    for (unsigned i = 0; i < plan->pass_count; i++) {
        for (unsigned j = 0; j < plan->passes[i].width; j++) {
            const struct cyclet_slot *slot = &plan->passes[i].slots[j];

            g_string_append_printf(to, "    {%u, %u, %u, 0x%" PRIx32 "},\n", i, slot->event,
                                   slot->counter, slot->code);
        }
    }
    g_string_append(to, "};\n\n");
}

void plan_source(FILE *out, const struct cyclet_plan *plan, const char *cpu, const char *list,
                 const char *name)
{
    g_autoptr(GString) to = g_string_new("/* Written by `cyclet plan --format c`: do not edit.\n");

    put_c_string(g_string_append(to, " * Events: "), list);
    g_string_append_printf(to,
                           "\n * Memory: CYCLET_MEMORY_SIZE(regions, %zu) */\n"
                           "#ifndef CYCLET_PLAN_FORMAT /* the drop-in cyclet.h has it */\n"
                           "#include <cyclet/plan.h>\n"
                           "#endif\n\n"
                           "#if CYCLET_PLAN_FORMAT != %d\n"
                           "#error \"This plan is for another version of cyclet: make it again.\"\n"
                           "#endif\n\n",
                           plan->hint, CYCLET_PLAN_FORMAT);
    put_events(to, plan, name);
    if (plan->ratio_count) /* C has no empty array */
        put_metrics(to, plan, name);
    put_slots(to, plan, name);
    g_string_append_printf(to,
                           "extern const struct cyclet_constant_plan %s;\n"
                           "const struct cyclet_constant_plan %s = {\n    ",
                           name, name);
    put_c_string(to, cpu);
    g_string_append_printf(to, ", %s_events, %s%s, %s_slots, %u, %u, %u, %u, %u};\n", name,
                           plan->ratio_count ? name : "NULL", plan->ratio_count ? "_metrics" : "",
                           name, plan->event_count, plan->ratio_count, plan->slot_count,
                           plan->pass_count, plan->steady);
    fputs(to->str, out);
}
