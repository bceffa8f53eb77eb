/* Runs the self-test and looks things up in what it wrote. */
#ifndef REPORT_H
#define REPORT_H

#include <cyclet/selftest.h>

#include "check.h"

extern unsigned char report_scratch[64 * 1024];

/* cyclet_selftest with the scratch memory. The report is also copied to the console. */
int report_make(const struct cyclet_workload *workloads);

/* How many lines begin with the words `first` and have `later` further on. */
unsigned report_count(const char *first, const char *later);

unsigned report_widest(void);

#endif
