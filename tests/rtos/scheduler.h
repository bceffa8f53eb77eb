/* A preemptive round-robin scheduler, for tests. main is one of its tasks. */
#ifndef SCHEDULER_H
#define SCHEDULER_H

#include <stdbool.h>
#include <stdint.h>

struct task {
    void *sp;
    struct task *next; /* in the ring */
    const char *name;
    void (*entry)(void);
    _Alignas(16) uintptr_t stack[1024];
};

extern struct task *volatile task_current;

/* A task deletes itself when `entry` returns. */
void task_create(struct task *task, const char *name, void (*entry)(void));
void task_delete(struct task *task);
void task_join(const struct task *task);

/* Switches to the next task. With `really` false it runs the same instructions and stays. */
void task_yield(bool really);

/* Preempts about every so many cycles; 0 stops that. */
void scheduler_tick(uint32_t cycles);

/* ---- What it tells cyclet: one of the hooks_*.c ---- */

/* Whether the hooks mark the scheduler's handler. */
extern const bool hooks_mark;

void hook_created(struct task *task);
void hook_deleted(struct task *task);
void hook_switched(void);
void hook_handler(void (*body)(void));

/* ---- What it needs of a CPU: one of the cpu_*.c, which also have task_yield and the tick ---- */

/* The stack pointer from which a switch will start `entry`. */
void *cpu_first_frame(uintptr_t *top, void (*entry)(void));
void cpu_acknowledge(void);
bool cpu_masked(void);

/* The hardware's count of instructions, where they are the only event. */
uint32_t cpu_instructions(void);

/* The CPU's handler calls this with the registers saved, and restores those at the result. */
void *scheduler_switch(void *sp);

#endif
