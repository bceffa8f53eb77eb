/* What the tests of tasks and handlers share. */
#ifndef TEST_LOAD_H
#define TEST_LOAD_H

#include "test.h"

#include <cyclet/tasks.h>

/* A task is known by the address of its name. */
extern const char task_a[], task_b[];
#define RUN_TASK(task) cyclet_task_switch(task, task)

#define HANDLER(name, steps) \
    do { \
        CYCLET_ISR_BEGIN(name); \
        fake_run(steps); \
        CYCLET_ISR_END(name); \
    } while (0)

/* The cycles of the rows with this name, summed. It requires all rows to add up to the whole. */
struct cyclet_load load_since(const char *name, enum cyclet_since since);
struct cyclet_load load_of(const char *name);

struct cyclet_elapsed elapsed(const char *region);

#endif
