/* For the suite, and for the program with a stand-in for the kernel. */
#ifndef COVERAGE_H
#define COVERAGE_H

#include "check.h"

/* In millionths. Coverage itself is never an estimate. */
static inline uint64_t coverage(const char *region)
{
    struct cyclet_metric metric;

    CHECK_EQUAL(-cyclet_get_metric(region, "coverage", &metric), 0);
    CHECK_EQUAL(metric.flags, 0);
    return metric.millionths;
}

#endif
