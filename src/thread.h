/* For a port with CYCLET_PORT_THREADS: each thread is a core, with counters of its own. */
#ifndef CYCLET_THREAD_H
#define CYCLET_THREAD_H

struct cyclet_thread {
    struct cyclet_core core;
    struct cyclet_task *task; /* NULL for the thread that started */
    uint32_t epoch;           /* the last that it has heeded */
    unsigned exits;
};

extern _Thread_local struct cyclet_thread cyclet_thread;

/* Goes up at each start and stop. No thread writes another's record: each catches up by itself. */
extern uint32_t cyclet_epoch;

/* Lets go of an earlier start, and joins the present one. `region` is about to begin, or NULL. */
struct cyclet_core *cyclet_thread_catch_up(const char *region);

CYCLET_INLINE struct cyclet_core *cyclet_thread_core(const char *region)
{
    struct cyclet_thread *thread = &cyclet_thread;

    __asm__("" : "+r"(thread)); /* or a shared library looks the address up at each use */
    if (CYCLET_RARELY(thread->epoch != __atomic_load_n(&cyclet_epoch, __ATOMIC_RELAXED)))
        return cyclet_thread_catch_up(region);
    return &thread->core;
}

/* Lets the other threads measure, or ends that. The caller sees to its own core. */
void cyclet_threads_measure(bool on);

/* Counts and flags a call that had no context to go in. In begin.c. */
void cyclet_region_lose(const char *name);

#endif
