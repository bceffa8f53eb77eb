/* A yield is the software interrupt, and the tick is the timer's. */
/* board: qemu-rv32 */
#include "riscv.h"
#include "scheduler.h"

#if __riscv_xlen == 64
#define WORDS \
    ".set word, 8\n.macro put r, n\nsd \\r, \\n*word(sp)\n.endm\n" \
    ".macro get r, n\nld \\r, \\n*word(sp)\n.endm\n"
#else
#define WORDS \
    ".set word, 4\n.macro put r, n\nsw \\r, \\n*word(sp)\n.endm\n" \
    ".macro get r, n\nlw \\r, \\n*word(sp)\n.endm\n"
#endif
#define EACH_REGISTER(operation) \
    ".irp n, " \
    "1,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n" operation \
    " x\\n, \\n\n.endr\n"

#ifdef BOARD_CV32E40P
#define CYCLES_A_STEP 1
#define JITTER_SHIFT 22
#else
#define CYCLES_A_STEP 100
#define JITTER_SHIFT 29
#endif

void cpu_trap(void);

/* Word 0 of a frame is mepc, and word n is register n. */
/* clang-format off */
__asm__(".pushsection .text.trap, \"ax\"\n" WORDS ".balign 256\ncpu_trap:\n"
        "addi sp, sp, -32*word\n" EACH_REGISTER("put") ZICSR("csrr t0, mepc") "put t0, 0\n"
        "mv a0, sp\ncall scheduler_switch\nmv sp, a0\n"
        "get t0, 0\n" ZICSR("csrw mepc, t0") EACH_REGISTER("get") "addi sp, sp, 32*word\n"
        "mret\n.popsection");
/* clang-format on */

static uint32_t period;

__attribute__((constructor)) static void take_interrupts(void)
{
    CSR_WRITE(mtvec, cpu_trap);
    CSR_WRITE(mie, MIE_SOFTWARE);
    CSR_SET(mstatus, MSTATUS_MIE);
}

void *cpu_first_frame(uintptr_t *top, void (*entry)(void))
{
    top[-32] = (uintptr_t)entry;
    return top - 32;
}

/* The interrupt takes a few cycles to arrive. */
void task_yield(bool really)
{
    MSIP[0] = really;
    __asm__ volatile(".rept 8\nnop\n.endr" ::: "memory");
}

/* The period varies, or ticks would lock on to one place in a task's loop. No run is long enough
 * for the time to need its high word. */
void cpu_acknowledge(void)
{
    static uint32_t jitter;

    jitter = jitter * 1664525 + 1013904223;
    MSIP[0] = 0;
    MTIMECMP[0] = MTIME[0] + period + (jitter >> JITTER_SHIFT);
}

void scheduler_tick(uint32_t cycles)
{
    CSR_WRITE(mie, MIE_SOFTWARE);
    period = cycles / CYCLES_A_STEP;
    MTIMECMP[1] = 0;
    cpu_acknowledge();
    CSR_SET(mie, cycles ? MIE_TIMER : 0);
}

bool cpu_masked(void)
{
    uintptr_t status;

    CSR_READ(mstatus, status);
    return !(status & MSTATUS_MIE);
}

uint32_t cpu_instructions(void)
{
    uintptr_t count;

    CSR_READ(minstret, count);
    return (uint32_t)count;
}
