/* A core's traffic: which stack of frames is running, and whose counts the counters' are.
 *
 * Each task has a stack, and so has each level of nested handlers. A switch parks one and resumes
 * another, so counts go on reaching the frame on top and no quick gate knows of tasks. */
#ifndef CYCLET_TRAFFIC_H
#define CYCLET_TRAFFIC_H

#include <cyclet/tasks.h>

#include "gate.h"

/* The totals of a task, a handler or a core's hidden work, for each steady slot. */
struct cyclet_account {
    struct cyclet_account *next;
    const char *name;
    uint64_t runs;
    uint32_t sequence;
    uint8_t kind;
    struct cyclet_entry {
        uint64_t count;
        uint32_t doubts;
        struct {
            uint64_t count, runs;
        } asked, shown; /* the walker's */
    } entries[];
};

/* One level of nested handlers. */
struct cyclet_level {
    struct cyclet_stack stack;
    struct cyclet_level *outer, *inner;
};

struct cyclet_traffic {
    struct cyclet_context handlers; /* the tree; its stacks are the levels' */
    struct cyclet_level *levels;
    struct cyclet_level *level; /* the running one; NULL in a task */
    struct cyclet_context *main;
    struct cyclet_context *spans;
    struct cyclet_context *homeless; /* for tasks that there is no memory for */
    struct cyclet_account *hidden;   /* NULL until task accounting is on */
    int clock;                       /* a steady slot, or -1 */
    struct cyclet_odometer {
        uint64_t count;   /* all that the counter has counted */
        uint64_t settled; /* as much of that as is in accounts */
        uint32_t wraps;   /* rises whenever a wrap may have been missed */
        cyclet_reading seen;
    } odometers[];
};

/* ---- traffic.c: all in an operation ---- */

/* The core's traffic, made on first use; NULL if there is no memory. May unmask. */
struct cyclet_traffic *cyclet_traffic_get(struct cyclet_call *call);

struct cyclet_stack *cyclet_running_stack(const struct cyclet_core *core);

/* Brings the odometers up to this instant. */
void cyclet_traffic_refresh(struct cyclet_core *core);

/* Moves what the running stack has counted into its account, and the rest into the hidden one.
 * It unmasks. */
void cyclet_stack_settle(struct cyclet_call *call);

/* The two halves of a switch. Between them the caller changes which stack is the running one, and
 * keeps interrupts masked. */
void cyclet_stack_park(struct cyclet_core *core);
void cyclet_stack_resume(struct cyclet_core *core);

/* ---- account.c ---- */

/* Not yet in the list. NULL if there is no memory. Interrupts may be on. */
struct cyclet_account *cyclet_account_make(const char *name, unsigned kind);
void cyclet_account_publish(struct cyclet_account *account);

/* The account that goes with a handler's or a span's node, made on first use; or NULL. */
struct cyclet_account *cyclet_account_of(struct cyclet_node *node, unsigned kind, bool listed);

void cyclet_account_run(struct cyclet_account *account);

/* Turns task accounting on for this core, in an operation. False if there is no memory. */
bool cyclet_accounting_start(struct cyclet_call *call);

/* ---- task.c ---- */

#define CYCLET_TASK_NAME 32

struct cyclet_task {
    struct cyclet_context context;
    const void *id;
    struct cyclet_task *chain; /* of tasks whose ids hash alike */
    uint32_t retired;          /* orders those that are vacant */
    uint8_t state;
    char name[CYCLET_TASK_NAME];
};

/* A context for a new task or thread: one that a namesake has left, or a fresh one. Its base is
 * idle and it has no account unless it had before. NULL if there is no memory. Interrupts are on.
 */
struct cyclet_task *cyclet_task_claim(const char *name);

/* Gives it up. It is not running, and its open regions are dropped. Interrupts are on. */
void cyclet_task_retire(struct cyclet_task *task);

/* ---- merge.c ---- */

/* Moves a tree's figures into another and frees its nodes. Neither is in use. False if it had to
 * stop, for a reader or for lack of memory; nothing is lost, and it can go on later. */
bool cyclet_tree_merge(struct cyclet_node *to, struct cyclet_node *from);

#endif
