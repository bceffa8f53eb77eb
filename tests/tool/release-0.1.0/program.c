/* The program behind console.log and program.elf, which hold a record of every type. They were
 * made with the library of release 0.1.0 (commit f448500), and must not be made with a later one:
 *
 *   CYCLET_LIBRARY_FLAGS=-g0 boards/run --elf whole.elf model-m55 -finstrument-functions \
 *       -fdebug-prefix-map=$PWD=. program.c >console.log
 *   arm-none-eabi-objcopy --only-keep-debug whole.elf program.elf
 *
 * The line numbers of this file are in program.elf. */
/* board: model-m55 */
#include <board.h>
#include <cyclet/sample.h>
#include <cyclet/tasks.h>

#define UNHOOKED __attribute__((no_instrument_function))

static uint64_t memory[8192], samples[256];
static int worker;

UNHOOKED __attribute__((noinline)) static void sampled(void)
{
    __asm__ __volatile__("nop");
}

__attribute__((noinline)) static void leaf(void)
{
    CYCLET_BEGIN("nops");
    __asm__ __volatile__(".rept 40\nnop\n.endr");
    CYCLET_END("nops");
}

__attribute__((noinline)) static void caller(void)
{
    leaf();
    leaf();
    (void)cyclet_sample((uintptr_t)sampled);
    CYCLET_ISR_BEGIN("uart");
    CYCLET_ISR_END("uart");
}

UNHOOKED int main(void)
{
    if (cyclet_start("instructions:D,cpi,loads,stores,branches,l1d-miss-rate", memory,
                     sizeof memory) ||
        cyclet_keep_histogram("nops", "instructions") ||
        cyclet_sample_start(NULL, 1000, samples, sizeof samples))
        return 1;
    cyclet_task_switch(NULL, NULL);
    for (unsigned i = 0; i < 6; i++)
        caller();
    cyclet_task_switch(&worker, "worker");
    leaf();
    for (unsigned i = 0; i < 2; i++)
        (void)cyclet_sample((uintptr_t)leaf);
    cyclet_task_switch(NULL, NULL);
    cyclet_stop();
    return cyclet_dump(board_write, NULL) != 0;
}
