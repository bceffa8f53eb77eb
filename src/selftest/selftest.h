/* The parts of the self-test: selftest_run.c measures, selftest_judge.c gives the verdict, and
 * selftest.c goes through the table and reports. */
#ifndef CYCLET_SELFTEST_PARTS_H
#define CYCLET_SELFTEST_PARTS_H

#include <cyclet/selftest.h>

#include "../session/session.h"

/* 100 nops; 100 loads; a load and 100 stores; a loop of 100 turns. */
#define CYCLET_KERNELS 4

/* One code on one counter, and what is at hand to make it count. */
struct cyclet_probe {
    unsigned counter;
    uint32_t code;
    bool shared;
    volatile unsigned char *scratch;
    size_t size;
    void (*workload)(void);
};

struct cyclet_findings {
    int32_t kernels[CYCLET_KERNELS]; /* warm, less an empty kernel */
    uint64_t stress;                 /* over code that misses, mispredicts and stalls */
    bool sure;                       /* the kernels exist, and the port doubted no count of them */
    bool moved;                      /* at any time, cold runs included */
};

void cyclet_probe_run(const struct cyclet_probe *probe, struct cyclet_findings *found);

/* From worst to best. */
enum cyclet_verdict {
    CYCLET_VERDICT_DEAD,
    CYCLET_VERDICT_WRONG,
    CYCLET_VERDICT_UNTESTED,
    CYCLET_VERDICT_PLAUSIBLE,
    CYCLET_VERDICT_EXACT
};

/* Goes by what the event is meant to count, and never by how far its table trusts it. */
enum cyclet_verdict cyclet_judge(const struct cyclet_event *event, const struct cyclet_probe *probe,
                                 const struct cyclet_findings *found);

/* "loads" or "stores" if the event, though it is neither, counted exactly as that does; or NULL. */
const char *cyclet_lookalike(const struct cyclet_event *event, const struct cyclet_findings *found);

#endif
