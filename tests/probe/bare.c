/* A program with no output code of cyclet's. It has 100 regions, and says what cyclet_get gives for
 * each. Their memory is on the stack, where the ELF file does not know of it. */
/* board: qemu-m3 */
#include <board.h>
#include <cyclet/cyclet.h>

#include "check.h"
#include "checkpoint.h"

static volatile unsigned sink;

static void work(unsigned steps)
{
    while (steps--)
        sink = sink + 1;
}

/* Nine regions inside a tenth. */
#define NINE(X, p) X(p "1") X(p "2") X(p "3") X(p "4") X(p "5") X(p "6") X(p "7") X(p "8") X(p "9")
#define TEN(X) X("a") X("b") X("c") X("d") X("e") X("f") X("g") X("h") X("i") X("j")

#define RUN_INNER(name) \
    CYCLET_BEGIN(name); \
    work(steps += 7); \
    CYCLET_END(name);
#define RUN_OUTER(name) \
    CYCLET_BEGIN(name); \
    NINE(RUN_INNER, name) \
    CYCLET_END(name);
#define SAY_INNER(name) say(name);
#define SAY_OUTER(name) \
    say(name); \
    NINE(SAY_INNER, name)

static void say(const char *region)
{
    static const char *const events[] = {"cycles", "instructions"};
    struct cyclet_stats s;

    for (unsigned i = 0; i < 2 && !cyclet_get(region, events[i], &s); i++) {
        const uint64_t figures[] = {s.calls, s.total, s.self, s.min, s.max, s.last, s.flags};

        check_say(region);
        check_say(" ");
        check_say(events[i]);
        for (unsigned j = 0; j < sizeof figures / sizeof *figures; j++) {
            check_say(" ");
            check_say_number(figures[j]);
        }
        check_say("\n");
    }
}

int main(void)
{
    uint64_t memory[CYCLET_MEMORY_SIZE(100, 2) / 8];

    checkpoint();
    if (!cyclet_start("cycles,cache-mises", memory, sizeof memory))
        return 1;
    checkpoint();
    if (cyclet_start("cycles,instructions", memory, sizeof memory))
        return 1;
    for (unsigned lap = 1; lap <= 3; lap++) {
        unsigned steps = 100 * (lap % 3);

        TEN(RUN_OUTER)
    }
    TEN(SAY_OUTER)
    check_say("end\n");
    checkpoint();
    for (;;) {
        CYCLET_BEGIN("spin");
        work(2000);
        CYCLET_END("spin");
    }
}
