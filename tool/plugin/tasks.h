/* The program's tasks, the handlers that interrupt them, and the evidence of which one runs. */
#ifndef TOOL_TASKS_H
#define TOOL_TASKS_H

#include "plugin/blocks.h"
#include "plugin/calls.h"

/* Enough for a saved context, and for what a scheduler then pushes. */
#define TRAIL_LENGTH 128

/* The last stores of the witness register (see isa.h), or its last loads. Time is told by the
 * number of loads so far. */
struct trail {
    uint64_t count;
    struct access {
        uint64_t address, time;
    } accesses[TRAIL_LENGTH];
};

/* A task's own code, or one level of the handlers on top of it. */
struct level {
    struct stack stack;
    struct block *left; /* the last block that it ran */
    unsigned done;      /* instructions of that */
    bool interrupted;   /* an exception came after them */
    bool unsure;        /* it is only a guess that an exception began this level */
    unsigned nesting;   /* 0 for the task's own code */
    struct level *outer, *inner;
};

struct task {
    struct level own;
    struct level *top;
    struct trail stores;
    uint64_t began_at, first_load;
    uint64_t left_at; /* orders the tasks by when they last ran */
};

extern GPtrArray *tasks;
extern struct task *running;
extern struct trail loads;
extern struct trail *stores; /* the running task's, or those of no task */
extern bool stack_moved;     /* a Cortex-M's handler has written the process stack pointer */

static inline void trail_add(struct trail *trail, uint64_t address)
{
    trail->accesses[trail->count % TRAIL_LENGTH] = (struct access){address, loads.count};
    trail->count++;
}

/* Where the value that is now in the witness register came from. */
struct origin {
    bool foreign;      /* it is not the running task's */
    struct task *task; /* the other task that had saved it; NULL if none had */
    uint64_t address;  /* or NOWHERE */
};

/* `since` is a time at which the register was the running task's. */
struct origin origin_since(uint64_t since);

/* Starts a task, or the main code, with an empty stack. */
void task_start(uint64_t at, uint64_t first_load);

/* The registers are those of a new task, which has not run yet. */
void task_await(void);

/* Makes a task the running one, and ends its handlers above `level`. */
void task_resume(struct task *task, struct level *level);

/* These add an empty level to the running task, and end its top one. */
void task_interrupt(void);
void task_return(void);

/* Ends every call. */
void tasks_finish(void);

#endif
