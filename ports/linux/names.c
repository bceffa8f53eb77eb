/* Names beyond the table: perf's short ones, wide raw codes, and the vendors' through libpfm4. */
#define _GNU_SOURCE
#include "perf.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MAX_NAMED 2048
#define MAX_NAME 256

static struct cyclet_linux_event named[MAX_NAMED];
static unsigned named_count;

static const struct {
    const char *name;
    uint16_t event;
} aliases[] = {{"cpu_cycles", CYCLET_LINUX_CYCLES},
               {"branch_instructions", CYCLET_LINUX_BRANCHES},
               {"idle_cycles_frontend", CYCLET_LINUX_STALLED_CYCLES_FRONTEND},
               {"idle_cycles_backend", CYCLET_LINUX_STALLED_CYCLES_BACKEND},
               {"faults", CYCLET_LINUX_PAGE_FAULTS},
               {"cs", CYCLET_LINUX_CONTEXT_SWITCHES},
               {"migrations", CYCLET_LINUX_CPU_MIGRATIONS}};

/* libpfm4 is optional, so the little of its interface that is used is declared here.
 * Source: pfm_get_os_event_encoding(3). */
#define PFM_PLM3 8
#define PFM_OS_PERF_EVENT 1

struct pfm_request {
    struct perf_event_attr *attr;
    char **full_name;
    size_t size;
    int index, cpu, flags, padding;
};

static int (*pfm_encode)(const char *name, int modes, int system, void *request);

static void load_pfm(void)
{
    void *library = dlopen("libpfm.so.4", RTLD_NOW | RTLD_LOCAL);
    int (*initialize)(void) = NULL;

    if (library)
        *(void **)&initialize = dlsym(library, "pfm_initialize");
    if (initialize && initialize() == 0)
        *(void **)&pfm_encode = dlsym(library, "pfm_get_os_event_encoding");
}

static bool ask_pfm(const char *name, struct cyclet_linux_event *event)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    struct perf_event_attr attr = {0};
    struct pfm_request request = {.attr = &attr, .size = sizeof request};

    pthread_once(&once, load_pfm);
    if (!pfm_encode || pfm_encode(name, PFM_PLM3, PFM_OS_PERF_EVENT, &request) != 0)
        return false;

    struct cyclet_linux_machine machine = cyclet_linux_machine();
    *event = (struct cyclet_linux_event){.type = attr.type,
                                         .one_pmu = attr.type == PERF_TYPE_RAW &&
                                                    cyclet_linux_raw_is_one_pmu(&machine),
                                         .config = {attr.config, attr.config1, attr.config2}};
    return true;
}

/* The core takes the raw codes that fit 28 bits. x86 has fields above those. */
static bool is_wide_raw(const char *name, struct cyclet_linux_event *event)
{
    char *end;

    if ((name[0] != 'r' && name[0] != 'R') || name[1 + strspn(name + 1, "0123456789abcdefABCDEFx")])
        return false;
    errno = 0;
    *event = (struct cyclet_linux_event){PERF_TYPE_RAW, false, {strtoull(name + 1, &end, 16)}};
    return !errno && !*end && event->config[0] > CYCLET_LINUX_CONFIG;
}

static const uint32_t types[] = {PERF_TYPE_RAW, PERF_TYPE_HARDWARE, PERF_TYPE_SOFTWARE,
                                 PERF_TYPE_HW_CACHE}; /* by kind */

struct cyclet_linux_event cyclet_linux_decode(uint32_t code)
{
    /* Any member will bring a group's times, and this one needs no counter and no privilege. */
    if (code >= CYCLET_LINUX_ENABLED_)
        return (struct cyclet_linux_event){PERF_TYPE_SOFTWARE, false, {PERF_COUNT_SW_TASK_CLOCK}};
    if (code >= CYCLET_LINUX_KIND_NAMED)
        return named[(code & CYCLET_LINUX_CONFIG) % MAX_NAMED];
    return (struct cyclet_linux_event){types[code >> 28], false, {code & CYCLET_LINUX_CONFIG}};
}

/* Equal events get equal codes, which is how any spelling finds its event. */
static bool encode(const struct cyclet_linux_event *event, uint32_t *code)
{
    for (uint32_t kind = 0; kind < sizeof types / sizeof *types; kind++) {
        *code = kind << 28 | (uint32_t)event->config[0];
        if (types[kind] == event->type && event->config[0] <= CYCLET_LINUX_CONFIG &&
            !event->config[1] && !event->config[2] && !event->one_pmu)
            return true;
    }

    unsigned at = 0;
    cyclet_linux_lock();
    while (at < named_count &&
           (named[at].type != event->type || named[at].one_pmu != event->one_pmu ||
            memcmp(named[at].config, event->config, sizeof event->config) != 0))
        at++;
    if (at == named_count && at < MAX_NAMED)
        named[named_count++] = *event;
    cyclet_linux_unlock();
    *code = CYCLET_LINUX_KIND_NAMED | at;
    return at < MAX_NAMED;
}

int cyclet_linux_parse(const char *name, size_t length, struct cyclet_row *row)
{
    const struct cyclet_cpu *cpu = cyclet_port_catalog[0]->cpu;
    char typed[MAX_NAME] = "";
    char plain[MAX_NAME] = "";
    struct cyclet_linux_event event;

    if (length >= MAX_NAME)
        return 0;
    for (size_t i = 0; i < length; i++) {
        typed[i] = name[i];
        plain[i] = (char)(name[i] == '-' ? '_' : name[i]);
    }
    for (size_t i = 0; i < sizeof aliases / sizeof *aliases; i++) {
        if (strcasecmp(plain, aliases[i].name) == 0) {
            *row = cpu->rows[aliases[i].event - cpu->first_event];
            return 1;
        }
    }
    if (!is_wide_raw(typed, &event) && !ask_pfm(typed, &event) && !ask_pfm(plain, &event))
        return 0;
    if (!encode(&event, &row->code))
        return CYCLET_ERR_MEMORY;
    if (event.type == PERF_TYPE_SOFTWARE || event.type == PERF_TYPE_TRACEPOINT)
        row->counters = CYCLET_LINUX_SOFTWARE;
    for (const struct cyclet_row *own = cpu->rows; own->counters; own++)
        if (own->code == row->code)
            *row = *own;
    return 1;
}
