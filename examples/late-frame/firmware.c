/* Three tasks, a tick, and one frame that is late. examples/late-frame/run shows why.
 *
 * Every 16 ms the audio task makes a frame in 3.2 ms, and has 10 ms for it. The radio task has the
 * higher priority. It usually takes 0.5 ms out of a frame, but in frame 37 it takes 8 ms. With 11
 * ticks of 20 us, that frame ends after 11.42 ms, and a little more for the kernel and the marks.
 */
/* board: qemu-rv32 */
#include <cyclet/trace.h>
#include <stdbool.h>

#include "board.h"

/* QEMU counts an instruction as a cycle, and steps the timer once in 100. */
#define CLOCK_HZ 50000000U
#define CYCLES_IN_A_US (CLOCK_HZ / 1000000)
#define TIMER_STEPS_IN_A_MS (1000 * CYCLES_IN_A_US / 100)
#define MTIMECMP (*(volatile uint64_t *)0x02004000)
#define MTIME (*(volatile uint64_t *)0x0200bff8)

#define FRAMES 100
#define LATE_FRAME 37
#define TICKS_IN_A_FRAME 16

static volatile unsigned ticks;

static void work(uint32_t microseconds)
{
    uint32_t turns = microseconds * CYCLES_IN_A_US / 2;

    __asm__ volatile("1: addi %0, %0, -1\n\tbnez %0, 1b" : "+r"(turns));
}

/* ---- The application ---- */

static void make_frame(void)
{
    CYCLET_SCOPE("frame");

    CYCLET_BEGIN("decode");
    work(1900);
    CYCLET_END("decode");
    CYCLET_BEGIN("filter");
    work(900);
    CYCLET_END("filter");
    CYCLET_BEGIN("mix");
    work(400);
    CYCLET_END("mix");
}

static void serve_radio(void)
{
    int32_t packets = ticks / TICKS_IN_A_FRAME == LATE_FRAME ? 16 : 1;

    cyclet_trace_value("packets waiting", packets);
    CYCLET_BEGIN("receive");
    work(500 * (uint32_t)packets);
    CYCLET_END("receive");
    cyclet_trace_value("packets waiting", 0);
}

static void draw_screen(void)
{
    CYCLET_SCOPE("draw");

    work(2500);
}

/* ---- A small kernel. A task runs to its end, unless one of a higher priority preempts it. ---- */

static struct task {
    const char *name;
    void (*run)(void);
    unsigned due; /* at this tick of each frame */
    volatile bool ready;
} tasks[] = {{"radio", serve_radio, 1, false},
             {"audio", make_frame, 0, false},
             {"ui", draw_screen, 2, false}};

#define IDLE (tasks + sizeof tasks / sizeof *tasks)
static struct task *running = IDLE;

static void allow_interrupts(bool allow)
{
    if (allow)
        __asm__ volatile("csrsi mstatus, 8" : : : "memory");
    else
        __asm__ volatile("csrci mstatus, 8" : : : "memory");
}

static void run_ready_tasks(void)
{
    struct task *preempted = running;

    for (struct task *task = tasks; task < preempted; task++) {
        if (!task->ready)
            continue;
        task->ready = false;
        cyclet_task_switch(running = task, task->name);
        allow_interrupts(true);
        task->run();
        allow_interrupts(false);
    }
    if (running != preempted)
        cyclet_task_switch(running = preempted, preempted == IDLE ? "idle" : preempted->name);
}

__attribute__((interrupt, aligned(4))) static void on_tick(void)
{
    uintptr_t pc, status;

    CYCLET_ISR_BEGIN("tick");
    MTIMECMP += TIMER_STEPS_IN_A_MS;
    ticks++;
    for (struct task *task = tasks; task < IDLE; task++)
        task->ready |= ticks >= TICKS_IN_A_FRAME && ticks % TICKS_IN_A_FRAME == task->due;
    work(20);
    CYCLET_ISR_END("tick");

    __asm__ volatile("csrr %0, mepc\n\tcsrr %1, mstatus" : "=r"(pc), "=r"(status));
    run_ready_tasks();
    __asm__ volatile("csrw mepc, %0\n\tcsrw mstatus, %1" : : "r"(pc), "r"(status));
}

int main(void)
{
    static uint64_t memory[2048], ring[1024];

    cyclet_set_clock(CLOCK_HZ);
    if (cyclet_start("cycles,instructions", memory, sizeof memory) < 0 ||
        cyclet_set_deadline("frame", 10000) < 0 || cyclet_keep_histogram("frame", "elapsed") < 0 ||
        cyclet_trace_start(ring, sizeof ring) < 0)
        return 1;
    cyclet_task_switch(IDLE, "idle");

    MTIMECMP = MTIME + TIMER_STEPS_IN_A_MS;
    __asm__ volatile("csrw mtvec, %0\n\tcsrs mie, %1" : : "r"(on_tick), "r"(1U << 7));
    allow_interrupts(true);
    while (ticks < (FRAMES + 1) * TICKS_IN_A_FRAME - 1)
        work(100);
    allow_interrupts(false);
    return cyclet_dump(board_write, NULL) < 0;
}
