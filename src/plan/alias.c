/* The names that perf and CMSIS give to events. Sources: perf-list(1); Linux's arm_pmuv3.c for what
 * the cache events stand for; CMSIS 6, armv8m_pmu.h and core_cm55.h. */
#include "plan.h"

/* clang-format off */
#define ALIASES(X) \
    X("cpu-cycles", CYCLES) \
    X("inst-retired", INSTRUCTIONS) \
    X("ld-retired", LOADS) \
    X("st-retired", STORES) \
    X("mem-access", MEMORY_ACCESSES) \
    X("br-retired", BRANCHES) \
    X("branch-instructions", BRANCHES) \
    X("branch-loads", BRANCHES) \
    X("br-mis-pred-retired", BRANCH_MISSES) \
    X("branch-load-misses", BRANCH_MISSES) \
    X("l1d-cache", L1D_ACCESSES) \
    X("l1-dcache-loads", L1D_ACCESSES) \
    X("cache-references", L1D_ACCESSES) \
    X("l1d-cache-refill", L1D_MISSES) \
    X("l1-dcache-load-misses", L1D_MISSES) \
    X("cache-misses", L1D_MISSES) \
    X("l1i-cache", L1I_ACCESSES) \
    X("l1-icache-loads", L1I_ACCESSES) \
    X("l1i-cache-refill", L1I_MISSES) \
    X("l1-icache-load-misses", L1I_MISSES) \
    X("l2d-cache", L2_ACCESSES) \
    X("l2d-cache-refill", L2_MISSES) \
    X("dtlb-load-misses", DTLB_MISSES) \
    X("itlb-load-misses", ITLB_MISSES) \
    X("stall-frontend", FRONTEND_STALLS) \
    X("stalled-cycles-frontend", FRONTEND_STALLS) \
    X("idle-cycles-frontend", FRONTEND_STALLS) \
    X("stall-backend", BACKEND_STALLS) \
    X("stalled-cycles-backend", BACKEND_STALLS) \
    X("idle-cycles-backend", BACKEND_STALLS) \
    X("exc-taken", EXCEPTIONS)

/* Pairs of perf's name and a CPU's own, where no portable event serves. The first that the CPU has
 * is taken. */
static const char own_aliases[] =
    "llc-loads\0"         "ll-cache-rd\0"
    "llc-load-misses\0"   "ll-cache-miss-rd\0"
    "dtlb-loads\0"        "l1d-tlb\0"
    "dtlb-loads\0"        "dtlb-access\0"
    "dtlb-loads\0"        "dtlb-accesses\0"
    "dtlb-loads\0"        "jtlb-data-accesses\0"
    "dtlb-load-misses\0"  "dtlb-read-miss\0"
    "dtlb-store-misses\0" "dtlb-write-miss\0"
    "itlb-loads\0"        "l1i-tlb\0"
    "itlb-loads\0"        "itlb-accesses\0";
/* clang-format on */

#define ALIAS_NAME(name, id) name "\0"
#define ALIAS_ID(name, id) CYCLET_##id,
static const char alias_names[] = ALIASES(ALIAS_NAME);
static const uint8_t alias_ids[] = {ALIASES(ALIAS_ID)};

unsigned cyclet_alias_find(const struct cyclet_words *words, struct cyclet_slice name)
{
    const char *known = own_aliases;

    for (; words && *known; known = cyclet_skip_strings(known, 2)) {
        struct cyclet_slice own;

        cyclet_slice_of(&own, cyclet_skip_strings(known, 1));
        if (cyclet_name_equal(name, known) && cyclet_own_find(words, &own))
            return cyclet_own_find(words, &own);
    }
    known = alias_names;
    for (size_t i = 0; i < sizeof alias_ids; i++, known = cyclet_skip_strings(known, 1))
        if (cyclet_name_equal(name, known))
            return alias_ids[i];
    return 0;
}

static bool has_at(const struct cyclet_slice *name, size_t at, const char *text)
{
    struct cyclet_slice part;

    cyclet_slice_of(&part, text);
    if (at + part.length >= name->length)
        return false;
    part.text = name->text + at;
    return cyclet_name_equal(part, text);
}

void cyclet_drop_cmsis_prefix(struct cyclet_slice *name, char room[CYCLET_CMSIS_TEXT])
{
    const size_t core = sizeof "ARMC" - 1;
    const size_t unit = sizeof "ARMCM55" - 1;
    const size_t event = sizeof "ARMCM55_PMU" - 1;

    if (has_at(name, 0, "ARM_PMU_")) {
        name->text += sizeof "ARM_PMU_" - 1;
        name->length -= sizeof "ARM_PMU_" - 1;
    } else if (has_at(name, 0, "ARMCM") && has_at(name, unit, "_PMU_") &&
               name->length - core - (event - unit) <= CYCLET_CMSIS_TEXT) {
        size_t length = 0;

        for (size_t i = core; i < name->length; i++)
            if (i < unit || i >= event)
                room[length++] = name->text[i];
        name->text = room;
        name->length = length;
    }
}
