/* What a poll adds to SysTick's handler, while a region is open: the turns that a loop loses to it
 * in 1,000 real ticks. The path is shorter where VAL is still 0 in the handler, as it is at the
 * board's usual speed, so bench/probe/run slows the core to about an instruction a count. */
/* board: qemu-m3 -Itests/support */
#include <cyclet/cyclet.h>

#include "check.h"

#define SYST_CSR (*(volatile uint32_t *)0xe000e010U)
#define SYST_RVR (*(volatile uint32_t *)0xe000e014U)
#define SYST_CVR (*(volatile uint32_t *)0xe000e018U)

#define TICKS 1000
#define INSTRUCTIONS_A_TURN 4

static void (*volatile handler)(void);
static volatile uint32_t ticks;

static void bare(void)
{
    __asm__ __volatile__("" : : : "lr"); /* saves what the next must save */
    ticks++;
}

static void polling(void)
{
    cyclet_poll();
    ticks++;
}

void SysTick_Handler(void);
void SysTick_Handler(void)
{
    handler();
}

static uint32_t turns_until(uint32_t tick)
{
    uint32_t turns = 0;
    uint32_t seen;

    __asm__ __volatile__(".syntax unified\n1: adds %0, #1\nldr %1, [%2]\ncmp %1, %3\nbne 1b"
                         : "+l"(turns), "=&l"(seen)
                         : "l"(&ticks), "l"(tick)
                         : "cc", "memory");
    return turns;
}

static uint32_t turns_with(void (*body)(void))
{
    handler = body;
    (void)turns_until(ticks + 3);
    return turns_until(ticks + TICKS);
}

int main(void)
{
    static uint64_t memory[512];

    handler = polling;
    SYST_RVR = 999;
    SYST_CVR = 0;
    SYST_CSR = 7;
    if (cyclet_start("cycles", memory, sizeof memory) < 0)
        return 1;
    CYCLET_BEGIN("open");
    uint32_t with = turns_with(polling);
    CYCLET_END("open");
    uint32_t without = turns_with(bare);

    check_say("tick ");
    check_say_number(((without - with) * INSTRUCTIONS_A_TURN + TICKS / 2) / TICKS);
    check_say("\n");
    return check_get("open", "cycles").flags != 0;
}
