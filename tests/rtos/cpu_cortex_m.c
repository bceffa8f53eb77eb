/* Tasks run on the main stack pointer. Register facts: CMSIS, SCB and SysTick. */
/* board: model-m55 */
#include <model.h>

#include "scheduler.h"

#define ICSR (*(volatile uint32_t *)0xe000ed04U)
#define SYSTICK ((volatile uint32_t *)0xe000e010U) /* CTRL, LOAD, VAL */
#define PENDSVSET_BIT 28
#define PENDSTCLR (UINT32_C(1) << 25)
#define RUN_AND_INTERRUPT 7
#define TO_THREAD_MODE 0xfffffff9U
#define THUMB (UINT32_C(1) << 24)

/* Both have priority 0, so neither preempts the other. */
__asm__(".pushsection .text.switch, \"ax\"\n.syntax unified\n"
        ".globl PendSV_Handler, SysTick_Handler\n"
        ".thumb_func\nPendSV_Handler:\n.thumb_func\nSysTick_Handler:\n"
        "push {r3-r11, lr}\nmov r0, sp\nbl scheduler_switch\nmov sp, r0\npop {r3-r11, lr}\nbx lr\n"
        ".popsection");

void *cpu_first_frame(uintptr_t *top, void (*entry)(void))
{
    uintptr_t *frame = top - 18; /* ten words of ours, and the core's eight */

    frame[9] = TO_THREAD_MODE;
    frame[16] = (uintptr_t)entry & ~(uintptr_t)1;
    frame[17] = THUMB;
    return frame;
}

void task_yield(bool really)
{
    ICSR = (uint32_t)really << PENDSVSET_BIT;
    __asm__ volatile("dsb\nisb" ::: "memory");
}

void scheduler_tick(uint32_t cycles)
{
    SYSTICK[0] = 0;
    SYSTICK[1] = cycles;
    SYSTICK[2] = 0;
    SYSTICK[0] = cycles ? RUN_AND_INTERRUPT : 0;
}

/* A task's turn starts now, however long the switch has taken so far. */
void cpu_acknowledge(void)
{
    SYSTICK[2] = 0;
    ICSR = PENDSTCLR;
}

bool cpu_masked(void)
{
    uint32_t primask;

    __asm__ volatile("mrs %0, primask" : "=r"(primask));
    return primask;
}

/* The PMU's first two counters are chained. */
uint32_t cpu_instructions(void)
{
    return (uint32_t)(model_get_counter(0) | model_get_counter(1) << 16);
}
