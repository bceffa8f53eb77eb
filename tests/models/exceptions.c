/* Cortex-M exceptions and SysTick. Expected values: the Armv7-M Architecture Reference Manual. */
#include "cortex_m.h"

#define TICK_CTRL WORD(0xE000E010)
#define TICK_LOAD WORD(0xE000E014)
#define TICK_VAL WORD(0xE000E018)
#define ENABLE_LINES WORD(0xE000E100)
#define PEND_LINES WORD(0xE000E200)
#define COUNTFLAG (1u << 16)
#define PENDSTSET (1u << 26)
#define PENDSVSET (1u << 28)

static volatile uint32_t ticks, tick_state, order, svc_return, svc_argument;

void SysTick_Handler(void);
void PendSV_Handler(void);
void SVC_Handler(void);
void Interrupt0_Handler(void);
void Interrupt1_Handler(void);

/* Each handler leaves hexadecimal digits, in the order in which things happen. */
static void note(uint32_t digit)
{
    order = order << 4 | digit;
}

void SysTick_Handler(void)
{
    tick_state = MRS(ipsr) | (SHCSR & 0x800) | (ICSR & PENDSTSET);
    ticks++;
}

void PendSV_Handler(void)
{
    note(0xE);
}

void SVC_Handler(void)
{
    svc_return = (uint32_t)(uintptr_t)__builtin_return_address(0);
    svc_argument = WORD(MRS(psp));
    WORD(MRS(psp)) = 43;
    MSR(control, 0);
}

void Interrupt0_Handler(void)
{
    note(1);
    ICSR = PENDSVSET;
    PEND_LINES = 2;
    note(3);
}

void Interrupt1_Handler(void)
{
    note(2);
}

static void priorities(void)
{
    BYTE(0xE000E400) = 0x80;
    BYTE(0xE000E401) = 0x40;
    BYTE(0xE000ED22) = 0xC0;
    PEND_LINES = 1;
    equal("a disabled line waits", order, 0);
    ENABLE_LINES = 3;
    equal("a more urgent line nests, and PendSV comes last", order, 0x123E);
    order = 0;
    MSR(basepri, 0x80);
    PEND_LINES = 3;
    equal("BASEPRI holds off its own level, not a more urgent one", order, 2);
    MSR(basepri, 0);
    equal("clearing it lets the rest in", order, 0x2123E);
}

static void stacks(void)
{
    static uint64_t stack[32];
    uint32_t after;
    register uint32_t r0 __asm__("r0") = 42;

    /* Unprivileged, on a process stack that needs padding. */
    __asm__ volatile("msr psp, %2\nmsr control, %3\nisb\nsvc 0\nmov %1, sp\nmsr control, %4\nisb"
                     : "+r"(r0), "=&r"(after)
                     : "r"((uintptr_t)&stack[31] + 4), "r"(3), "r"(0)
                     : "memory");
    equal("a handler can change the stacked r0", r0, 43);
    equal("the frame is on the process stack", svc_argument, 42);
    equal("EXC_RETURN says so", svc_return | 1, 0xFFFFFFFD);
    equal("the padding is undone", after, (uintptr_t)&stack[31] + 4);
}

/* The flags that it leaves would fail the condition of the code that it interrupts. */
__attribute__((naked)) static void return_in_it_block(void)
{
    __asm__ volatile("movs r0, #0\nite ne\nmovne r1, #1\nbxeq lr\nudf #0");
}

static void conditional_return(void)
{
    for (uint32_t after = 0; after < 12; after++) {
        uint32_t sum = 0;
        model_interrupt_after(after, return_in_it_block);
        __asm__ volatile("cmp %0, #1\n.rept 4\nite ne\naddne %0, #1\naddeq %0, #16\n.endr"
                         : "+r"(sum)
                         :
                         : "cc");
        equal("a return from an IT block restores the flags", sum, 4);
    }
}

static void systick(void)
{
    TICK_LOAD = 999;
    TICK_VAL = 0;
    TICK_CTRL = 7;
    model_elapse(500);
    within("SysTick counts down", TICK_VAL, 300, 500);
    equal("COUNTFLAG is clear before the wrap", TICK_CTRL, 7);
    MSR(primask, 1);
    __asm__ volatile("wfi");
    within("wfi sleeps until the tick, despite PRIMASK", model_total(MODEL_SLEEP_CYCLES), 100, 500);
    equal("the tick is pending", ICSR & PENDSTSET, PENDSTSET);
    equal("COUNTFLAG is set", TICK_CTRL, COUNTFLAG | 7);
    equal("reading clears it", TICK_CTRL, 7);
    equal("PRIMASK holds the handler off", ticks, 0);
    MSR(primask, 0);
    equal("in its handler it is active and not pending", tick_state, 0x800 | 15);

    uint64_t start = model_total(MODEL_CYCLES);
    ticks = 0;
    model_elapse(3000000);
    uint32_t counted = ticks, cycles = (uint32_t)(model_total(MODEL_CYCLES) - start);
    within("the period is LOAD + 1", counted, cycles / 1000 - 1, cycles / 1000 + 1);

#ifdef BOARD_MODEL_M7
    model_variant(MODEL_M7, 0, MODEL_SYSTICK_EXTERNAL);
#else
    model_variant(MODEL_M55, 8, MODEL_SYSTICK_EXTERNAL);
#endif
    TICK_CTRL = 5;
    model_set_counter(MODEL_TIMER, 0xFFFFFF);
    model_elapse(80000);
    within("the external clock is an eighth", 0xFFFFFF - TICK_VAL, 10000, 10030);
    equal("CTRL shows the external clock", TICK_CTRL & 7, 1);
}

int main(void)
{
    priorities();
    stacks();
    conditional_return();
    systick();
    return failures;
}
