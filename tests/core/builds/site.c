/* Runs the marks' call sites against gates of its own, which spoil all that the ABI lets them. It
 * is both C99 and C++11. With CYCLET_ENABLED=0 no gate may be called, and the work is done all the
 * same.
 */
#include <cyclet/cyclet.h>

#include <stdio.h>
#include <string.h>

static char trace[200];
static int misaligned;

static void note(const char *gate, const char *name)
{
    size_t length = strlen(trace);

    misaligned |= (uintptr_t)__builtin_frame_address(0) % 16 != 0;
    (void)snprintf(trace + length, sizeof trace - length, "%s%s%.0f ", gate, name, 1.0);
}

#if CYCLET_ENABLED
#define GATE(function, letter) \
    __attribute__((used, noinline)) void function(const char *name) \
    { \
        note(letter, name); \
    }
GATE(cyclet_gate_begin, "+")
GATE(cyclet_gate_end, "-")
GATE(cyclet_gate_scope, "{")
GATE(cyclet_gate_plain_scope, "{")
GATE(cyclet_gate_scope_end, "}")
GATE(cyclet_gate_pause, "P")
GATE(cyclet_gate_resume, "R")
GATE(cyclet_gate_poll, "?")
GATE(cyclet_begin, "(")
GATE(cyclet_end, ")")
#endif

static unsigned work_done;

static unsigned work(void)
{
    return ++work_done;
}

/* The compiler sees no call here, so it keeps `spilt` below the stack pointer, and the arguments in
 * any register that the site does not claim. */
__attribute__((noinline)) static double leaf(double real, long double wide, long whole)
{
    volatile long spilt[12];

    for (long i = 0; i < 12; i++)
        spilt[i] = i;
    real *= 3;
    wide *= 5;
    CYCLET_BEGIN("leaf");
    CYCLET_FORGET(whole);
    CYCLET_KEEP(real);
    CYCLET_END("leaf");
    for (long i = 0; i < 12; i++)
        whole += spilt[i];
    return real + (double)wide + (double)whole;
}

static void named(const char *name)
{
    CYCLET_SCOPE("s");
    CYCLET_BEGIN(__func__);
    CYCLET_BEGIN(name);
    CYCLET_PAUSE();
    CYCLET_KEEP(work());
    cyclet_poll();
    CYCLET_RESUME();
    CYCLET_END(name);
    CYCLET_END(__func__);
}

int main(int argc, char **argv)
{
    const char *expected = "+leaf1 -leaf1 {s1 +named1 (x1 P1 ?1 R1 )x1 -named1 }1 .1 ";
    char name[] = "x";
    double sum = leaf(argc, argc, argc);

    (void)argv;
    named(name);
    note(".", "");
    if (strcmp(trace, CYCLET_ENABLED ? expected : ".1 ") == 0 && sum == 3 + 5 + 1 + 66 &&
        work_done == 1 && !misaligned)
        return 0;
    printf("trace '%s', sum %g, work %u, misaligned %d\n", trace, sum, work_done, misaligned);
    return 1;
}
