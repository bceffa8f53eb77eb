/* The optimiser neither drops nor moves what CYCLET_KEEP is given. */
/* board: qemu-rv32 -DMUST_COUNT=instructions */
#include "conformance.h"

#define TERMS 1000

static uint32_t terms[TERMS];
static volatile uint32_t used;

/* Each step needs the one before, so no vector unit can take several at once. */
static inline uint32_t sum(void)
{
    uint32_t total = 0;

    for (unsigned i = 0; i < TERMS; i++)
        total += terms[i] ^ total >> 3;
    return total;
}

static inline uint32_t series(uint32_t total)
{
    for (unsigned i = 0; i < TERMS; i++)
        total += total >> 3 ^ i;
    return total;
}

/* The sum is also wanted before and after, which invites the compiler to compute it only there. */
APART static void measure(uint32_t seed)
{
    used = sum();
    CYCLET_BEGIN("unused");
    CYCLET_KEEP(sum());
    CYCLET_END("unused");

    CYCLET_BEGIN("used later");
    uint32_t total = sum();
    CYCLET_KEEP(total);
    CYCLET_END("used later");
    used = total + series(seed);

    CYCLET_BEGIN("in registers");
    CYCLET_FORGET(seed);
    CYCLET_KEEP(series(seed));
    CYCLET_END("in registers");
}

static void a_kept_sum_is_computed_between_the_two_reads(void)
{
    const char *event = is_required("instructions") ? "instructions" : "cycles";
    unsigned least = is_required("instructions") ? 2 * TERMS : NOP_CYCLES;

    for (unsigned i = 0; i < TERMS; i++)
        terms[i] = used + i;
    CHECK_EQUAL(-start(event), 0);
    measure(used);
    measure(used);
    CHECK_WITHIN(check_get("unused", event).min, least, UINT32_MAX);
    CHECK_WITHIN(check_get("used later", event).min, least, UINT32_MAX);
    CHECK_WITHIN(check_get("in registers", event).min, least, UINT32_MAX);
}

void run_keep(void)
{
    if (is_required("instructions") || is_required("cycles"))
        RUN(a_kept_sum_is_computed_between_the_two_reads);
}
