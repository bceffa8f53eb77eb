/* cyclet doctor: what this machine can count. It is the one command that runs the library. */
#include "cli/help.h"
#include "util/complain.h"

#ifndef CYCLET_HAS_LINUX_PORT

static int doctor(int count, char **operands)
{
    (void)count;
    (void)operands;
    return complain("doctor needs a build with the linux port");
}

#else

#include <cyclet/counters.h>
#include <cyclet/selftest.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/utsname.h>

#define SCRATCH (4 << 20) /* well past any first-level cache */
#define FRESH (1 << 20)

static void put_sysctl(const char *name)
{
    g_autofree char *path = g_strconcat("/proc/sys/kernel/", name, NULL);
    g_autofree char *value = NULL;

    if (g_file_get_contents(path, &value, NULL, NULL))
        printf("%-21s%s\n", name, g_strstrip(value));
}

static void put_machine(void)
{
    struct utsname system;
    struct cyclet_info info;
    bool pfm = cyclet_start("perf::PERF_COUNT_SW_PAGE_FAULTS", NULL, 0) != CYCLET_ERR_UNKNOWN;

    (void)cyclet_get_info(&info);
    cyclet_stop();
    if (uname(&system) == 0)
        printf("%-21s%s on %s\n", "kernel", system.release, system.machine);
    put_sysctl("perf_event_paranoid");
    put_sysctl("perf_user_access");
    printf("%-21s%s\n", "source", info.source);
    printf("%-21s%d\n", "hardware counters",
           __builtin_popcount(cyclet_counters_present() & CYCLET_LINUX_HARDWARE));
    printf("%-21s%s\n", "vendors' names", pfm ? "through libpfm4" : "none: install libpfm4");
}

static char *every_event(void)
{
    GString *list = g_string_new(NULL);

    for (const char *name = cyclet_port_catalog[0]->names; *name; name += strlen(name) + 1) {
        g_string_append_printf(list, "%s,", name);
        name += strlen(name) + 1; /* to its caveat */
    }
    return g_string_free(list, false);
}

/* The events that are unavailable for this reason; for NULL, those that are counted. */
static void put_events(const char *reason)
{
    g_autoptr(GString) names = g_string_new(NULL);
    g_autofree char *heading = reason ? g_strdup_printf("Unavailable (%s):", reason) : NULL;
    struct cyclet_event_info event;

    for (unsigned i = 0; cyclet_get_event(i, &event) == 0; i++)
        if (g_strcmp0(event.note, reason) == 0)
            g_string_append_printf(names, "%s%s", names->len ? " " : "", event.name);
    putchar('\n');
    put_wrapped(stdout, reason ? heading : "Counted:", 0, 0);
    put_wrapped(stdout, names->str, 0, 2);
}

static void touch_fresh_pages(void)
{
    void *pages = mmap(NULL, FRESH, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (pages == MAP_FAILED)
        return;
    explicit_bzero(pages, FRESH);
    munmap(pages, FRESH);
}

static void sleep_briefly(void)
{
    g_usleep(1000);
}

/* The events that are unavailable have just been listed. */
static void put_verdict(void *user, const char *text, size_t length)
{
    (void)user;
    if (!g_strstr_len(text, (gssize)length, "untested: likewise"))
        fwrite(text, 1, length, stdout);
}

static int doctor(int count, char **operands)
{
    static const struct cyclet_workload workloads[] = {{"page-faults", touch_fresh_pages},
                                                       {"minor-faults", touch_fresh_pages},
                                                       {"context-switches", sleep_briefly},
                                                       {NULL, NULL}};
    g_autoptr(GHashTable) reasons = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *list = every_event();
    struct cyclet_event_info event;

    (void)count;
    (void)operands;
    g_unsetenv("CYCLET_EVENTS");
    g_unsetenv("CYCLET_OUTPUT");
    put_machine();
    if (cyclet_start(list, NULL, 0) < 0)
        return complain("nothing can be counted here: %s", cyclet_error());
    cyclet_stop();
    put_events(NULL);
    for (unsigned i = 0; cyclet_get_event(i, &event) == 0; i++)
        if (event.note && g_hash_table_add(reasons, (gpointer)event.note))
            put_events(event.note);

    g_autofree char *scratch = g_strnfill(SCRATCH, 1);
    putchar('\n');
    int faults = cyclet_selftest(put_verdict, NULL, scratch, SCRATCH, workloads);
    if (faults < 0)
        return complain("the self-test did not run: %s", cyclet_error());
    return faults ? STATUS_BROKEN : STATUS_FINE;
}

#endif

const struct command command_doctor = {
    .name = "doctor",
    .summary = "what this Linux machine can count, and the self-test",
    .about =
        "Says what this Linux machine lets you count, why not the rest and what to do about it, "
        "and runs the self-test.\n"
        "The exit status is 1 if the self-test finds a fault, and 2 if nothing can be counted.",
    .run = doctor,
};
