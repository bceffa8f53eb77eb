/* The first byte picks the CPU and the second the memory; the rest is an event list. Any plan that
 * comes of it must be one that the CPU could run. */
#include "model/catalog.h"
#include "plan/fault.h"

static void check_plan(const struct cyclet_plan *plan)
{
    bool placed[CYCLET_MAX_EVENTS] = {false};

    for (unsigned i = 0; i < plan->pass_count; i++) {
        uint32_t taken = 0;

        for (unsigned j = 0; j < plan->passes[i].width; j++) {
            const struct cyclet_slot *slot = &plan->passes[i].slots[j];

            g_assert(plan->events[slot->event].counters & ~taken & UINT32_C(1) << slot->counter);
            taken |= UINT32_C(1) << slot->counter;
            placed[slot->event] = true;
        }
    }
    for (unsigned i = 0; i < plan->event_count; i++)
        g_assert(plan->events[i].name && placed[i] == (plan->events[i].counters != 0));
    for (unsigned i = 0; i < plan->ratio_count; i++) {
        const uint16_t *operands = plan->ratios[i].operands;
        bool together = plan->ratios[i].note;

        for (const struct cyclet_pass *pass = plan->passes; pass < plan->passes + plan->pass_count;
             pass++)
            together |= cyclet_pass_find(pass, operands[0]) >= 0 &&
                        cyclet_pass_find(pass, operands[2]) >= 0;
        g_assert(together);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct cyclet_target target;
    struct cyclet_arena arena;
    struct cyclet_fault fault;
    char message[160];
    struct cyclet_plan plan;
    unsigned cpus = 1;

    if (size < 2)
        return 0;
    while (catalog_at(cpus, &target))
        cpus++;
    catalog_at(bytes[0] % cpus, &target);

    size_t room = (size_t)bytes[1] * bytes[1] * 4;
    void *memory = g_malloc(room);
    g_autofree char *list = g_strndup((const char *)bytes + 2, size - 2);
    cyclet_arena_init(&arena, memory, room);
    if (cyclet_list_parse(&plan, &target, list, &arena, &fault) ||
        cyclet_plan_groups(&plan, &arena, &fault)) {
        cyclet_append_fault(&(struct cyclet_buffer){message, message + sizeof message}, &fault);
        g_assert(fault.error < 0 && *message);
    } else {
        check_plan(&plan);
        (void)cyclet_term_find(&plan, &target, list);
    }
    g_free(memory);
    return 0;
}
