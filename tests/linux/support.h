/* What the Linux tests share. */
#ifndef LINUX_SUPPORT_H
#define LINUX_SUPPORT_H

#include "check.h"

#define APART __attribute__((noinline))

/* cyclet_start in allocated memory, as a check that it succeeds. */
void start(const char *events);

/* One call of the region "touch", which writes to this many fresh pages. */
void touch(unsigned pages);

/* The perf_event descriptors that this process has. */
unsigned count_descriptors(void);

/* Runs the checks in a child, which ends by exit, and checks that they passed. Returns its id. */
long in_child(void (*checks)(void));

/* Why the event is unavailable, or "" if it is not. */
const char *note_of(unsigned event);

bool has_pmu(void);
void give_up_privileges(void);

/* Sets a sysctl of the emulated machine. On any other board it changes nothing and is false. */
bool set_in_guest(const char *sysctl, int value);
int read_sysctl(const char *sysctl);

void run_events(void);
void run_environment(void);
void run_threads(void);
void run_fork(void);
void run_signals(void);
void run_pmu(void);

#endif
