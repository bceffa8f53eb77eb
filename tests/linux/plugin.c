/* A library for unload.c. Each build has another NAME of the same length, so the builds have the
 * same layout. */
/* board: linux -DNAME="first" */
#include <cyclet/cyclet.h>
#include <cyclet/dump.h>
#include <cyclet/tasks.h>
#include <cyclet_events.h>

const char *plugin_work(void)
{
    CYCLET_BEGIN(NAME);
    {
        CYCLET_SCOPE("inside");
    }
    CYCLET_END(NAME);
    CYCLET_ISR_BEGIN("its handler");
    CYCLET_ISR_END("its handler");
    return NAME;
}

int plugin_start(void)
{
    return cyclet_start("page-faults", NULL, 0);
}

int plugin_start_in_own_memory(void)
{
    static uint64_t memory[2048];

    return cyclet_start("page-faults", memory, sizeof memory);
}

int plugin_start_with_label(void)
{
    static const struct cyclet_choice choice = {CYCLET_LINUX_PAGE_FAULTS, 0, "its label"};

    return cyclet_start_events(&choice, 1, NULL, 0);
}

int plugin_name_the_build(void)
{
    cyclet_set_label("its build");
    return 0;
}

static void mark_a_call(void *user, const char *region)
{
    (void)user, (void)region;
    CYCLET_BEGIN("called back");
    CYCLET_END("called back");
}

int plugin_watch(void)
{
    return cyclet_call_every("touch", 1, mark_a_call, NULL);
}
