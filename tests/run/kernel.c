/* The same work alone, under interrupts, in tasks and in coroutines. Each piece of it must cost the
 * same in all of them. WAY names the function to run. */
/* board: qemu-m3 -DWAY=alone */
#include "machine.h"

#include "kept.h"

#define WORKERS 3
#define STACK 256

static volatile unsigned sink, ticks, done[WORKERS + 1];
static uintptr_t stacks[WORKERS][STACK] __attribute__((aligned(16)));
static void *saved[WORKERS + 1];
static unsigned current, tasks = 1;
static void (*volatile pause)(void);

KEPT static void leaf(void)
{
    sink++;
}

static void (*volatile pointer)(void) = leaf;

KEPT static void tail(void)
{
    sink++;
    pointer();
}

KEPT static void piece(void)
{
    for (int i = 0; i < 3; i++) {
        leaf();
        pointer();
        tail();
    }
}

/* Each worker does its own number of pieces, so that their trees cannot be mixed up unseen. */
KEPT static void job(unsigned pieces)
{
    while (pieces--) {
        piece();
        pause();
    }
}

KEPT static void nothing(void)
{
}

KEPT static void yield(void)
{
    unsigned from = current;

    current = (current + 1) % (WORKERS + 1);
    coroutine_switch(&saved[from], saved[current]);
}

KEPT static void worker(void)
{
    job(100 * current);
    done[current] = 1;
    for (;;)
        if (pause == yield)
            yield();
}

/* The periods vary, so that an interrupt comes after every kind of instruction. */
KEPT void *on_tick(void *stack)
{
    timer_set(3 + ++ticks % 5);
    saved[current] = stack;
    current = (current + 1) % tasks;
    return saved[current];
}

KEPT void alone(void)
{
    job(600);
}

KEPT void interrupted(void)
{
    timer_set(1);
    while (!ticks)
        continue;
    job(600);
    timer_set(0);
}

KEPT void preempted(void)
{
    for (int i = 0; i < WORKERS; i++)
        saved[i + 1] = task_prepare(stacks[i] + STACK, worker);
    tasks = WORKERS + 1;
    timer_set(1);
    while (!done[1] || !done[2] || !done[3])
        continue;
    tasks = 1;
    timer_set(0);
}

KEPT void cooperating(void)
{
    for (int i = 0; i < WORKERS; i++)
        saved[i + 1] = coroutine_prepare(stacks[i] + STACK, worker);
    pause = yield;
    while (!done[1] || !done[2] || !done[3])
        yield();
}

int main(void)
{
    pause = nothing;
    WAY();
    return 0;
}
