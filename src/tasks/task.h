/* The records of tasks and threads. None is ever freed. One that is given up keeps its results for
 * a later task of the same name. Once enough are kept, the oldest is emptied for anyone. So memory
 * is bounded by the most tasks that are alive at once. */
#ifndef CYCLET_TASK_H
#define CYCLET_TASK_H

#include "../gate/context.h"

#define CYCLET_TASK_NAME 32

/* What a scheduler's hook is told. */
struct cyclet_named_task {
    const void *handle;
    const char *name;
};

struct cyclet_task {
    struct cyclet_node key; /* only for the hash table: its name is the task's handle */
    struct cyclet_context *context;
    struct cyclet_task *next;
    struct cyclet_root root;
    uint32_t retired; /* orders those that are vacant */
    uint8_t state;
    bool inherited; /* it has results of an earlier task of this name */
    char name[CYCLET_TASK_NAME];
};

/* One that a namesake has left, or a fresh one. It has an account only if it had one before. NULL
 * if there is no memory. Interrupts are on. */
struct cyclet_task *cyclet_task_claim(const char *name);

/* As cyclet_task_rename, under the spin lock. A reader may see a mix of the two names. */
void cyclet_task_set_name(struct cyclet_task *task, const char *name);

/* Gives it up. It is not running and has been settled, and its open regions are dropped. */
void cyclet_task_retire(struct cyclet_task *task);

/* For the child of a fork: forgets every task, since their threads are gone. */
void cyclet_tasks_forget(void);

#endif
