/* The deepest that the library goes below its caller's stack, in bytes. The stack is painted, and
 * the paint that is left shows how far a call went. It prints lines of "figure value". */
/* board: model-m7 */
#include <cyclet/tasks.h>

#include "check.h"

#define PAINTED 2048
#define PAINT 0xa5
#define APART __attribute__((noinline)) static

static uint64_t memory[1024];

APART uint32_t depth_of(void (*call)(void))
{
    uintptr_t callers_stack;

    __asm__ __volatile__("mov %0, sp" : "=r"(callers_stack));
    for (uintptr_t at = callers_stack - PAINTED; at < callers_stack; at++)
        *(volatile unsigned char *)at = PAINT;
    call();

    uintptr_t at = callers_stack - PAINTED;
    while (*(volatile unsigned char *)at == PAINT)
        at++;
    return (uint32_t)(callers_stack - at);
}

static void say(const char *figure, uint32_t value)
{
    check_say(figure);
    check_say(" ");
    check_say_number(value);
    check_say("\n");
}

static void discard(void *user, const char *text, size_t length)
{
    (void)user, (void)text, (void)length;
}

static int status;

static void start(void)
{
    status |= cyclet_start("cycles,instructions,cpi,l1d-miss-rate", memory, sizeof memory);
}

/* First calls, recursion, a first handler, and the end of a region that it interrupted. */
static void marks(void)
{
    CYCLET_BEGIN("outer");
    CYCLET_BEGIN("inner");
    CYCLET_BEGIN("outer");
    CYCLET_ISR_BEGIN("tick");
    cyclet_poll();
    CYCLET_ISR_END("tick");
    CYCLET_END("outer");
    CYCLET_END("inner");
    CYCLET_END("outer");
}

static void print(void)
{
    status |= cyclet_print(discard, NULL);
}

static void dump(void)
{
    status |= cyclet_dump(discard, NULL);
}

int main(void)
{
    cyclet_set_clock(64000000);
    say("stack-start", depth_of(start));
    cyclet_task_switch(NULL, NULL);
    say("stack-mark", depth_of(marks));
    say("stack-print", depth_of(print));
    say("stack-dump", depth_of(dump));
    return status;
}
