/* The last failure. It is put into words only when asked for, so the words cost no flash unless
 * they are wanted. */
#ifndef CYCLET_ERROR_H
#define CYCLET_ERROR_H

#include "../plan/plan.h"

extern struct cyclet_fault cyclet_last_fault;

/* Both keep a fault for cyclet_error, and return its code. The second copies the subject, so that
 * the list which it is part of need not last. `fault` may be cyclet_last_fault itself. */
int cyclet_fail(int error, const char *reason);
int cyclet_fail_with(const struct cyclet_fault *fault);

/* The bytes to give the start that failed for lack of them; else 0. */
size_t cyclet_memory_needed(void);

#endif
