/* A user's code: one region of 100 instructions, ten times over. */
/* board: qemu-rv32 */
#ifdef DROP_IN
#include "cyclet.h"
#else
#include <cyclet/counters.h>
#endif

int measure(cyclet_sink sink);

int measure(cyclet_sink sink)
{
    static uint64_t memory[4096];

    if (cyclet_start(NULL, memory, sizeof memory) < 0) {
        cyclet_print(sink, NULL);
        return 1;
    }
    for (int i = 0; i < 10; i++) {
        CYCLET_BEGIN("nops");
        __asm__ __volatile__(".rept 100\nnop\n.endr");
        CYCLET_END("nops");
    }
    return cyclet_dump(sink, NULL) < 0;
}

/* Never called: it shows that what the inline functions need can be linked. */
void peek(uintptr_t *value);

void peek(uintptr_t *value)
{
    cyclet_counters_peek(1, value, 1);
}
