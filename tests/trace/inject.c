/* An interrupt after every instruction of recorded marks in turn, while the counter wraps at a
 * place that also moves. The timeline is streamed, for boards.sh to check. */
/* board: model-m7 */
#include <cyclet/trace.h>
#include <model.h>

#include "board.h"
#include "check.h"

static volatile unsigned handled;

static void handler(void)
{
    CYCLET_ISR_BEGIN("irq");
    NOPS(3);
    CYCLET_BEGIN("sub");
    NOPS(30);
    CYCLET_END("sub");
    CYCLET_ISR_END("irq");
    handled++;
}

__attribute__((noinline)) static void scenario(void)
{
    CYCLET_BEGIN("outer");
    CYCLET_BEGIN("inner");
    NOPS(20);
    CYCLET_END("inner");
    CYCLET_END("outer");
    cyclet_trace_instant("done");
}

int main(void)
{
    static uint64_t memory[1024], ring[256];

    cyclet_set_clock(100000000);
    if (cyclet_start("cycles", memory, sizeof memory) < 0 ||
        cyclet_trace_start(ring, sizeof ring) < 0)
        return 1;
    for (uint32_t after = 0; handled == after; after++) {
        /* On to a little before the next wrap, with polls on the way. */
        for (cyclet_poll(); (uint32_t)model_get_counter(MODEL_CYCCNT) < 0xe0000000U; cyclet_poll())
            model_elapse(1U << 28);
        model_elapse(0U - (uint32_t)model_get_counter(MODEL_CYCCNT) - 100 - after * 7 % 2000);
        model_interrupt_after(after, handler);
        scenario();
        model_interrupt_after(0, NULL);
        if (after % 8 == 0 && cyclet_trace_flush(board_write, NULL) < 0)
            return 1;
    }
    return cyclet_dump(board_write, NULL) < 0;
}
