/* The marks make the regions that they name, and leave the code around them unharmed, even when a
 * callback runs inside one. This file is both C99 and C++11. With CYCLET_ENABLED=0 it links with no
 * library, and the work is done all the same. */
#include <cyclet/cyclet.h>

#include <stdio.h>
#include <string.h>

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

static double named(int one)
{
    double sum;

    CYCLET_SCOPE("s");
    CYCLET_BEGIN(__func__);
    sum = leaf(one, one, one);
    CYCLET_PAUSE();
    CYCLET_BEGIN("paused");
    CYCLET_KEEP(work());
    CYCLET_END("paused");
    cyclet_poll();
    CYCLET_RESUME();
    CYCLET_END(__func__);
    return sum;
}

#if CYCLET_ENABLED
static char ends[100], tree[100];
static int misaligned;

/* Formatting reals spoils many of the registers that the ABI lets a callee spoil. */
static void note_end(void *user, const char *region)
{
    size_t length = strlen(ends);

    (void)user;
    misaligned |= (uintptr_t)__builtin_frame_address(0) % 16 != 0;
    (void)snprintf(ends + length, sizeof ends - length, "%s%.0f%.0Lf ", region, 1.0, 2.0L);
#ifdef __x86_64__
    __asm__ __volatile__("emms"); /* a callee may take the x87 stack to be empty */
#endif
}

/* Writes the depth, the name, and a tilde if the figures are approximate. */
static int note_region(void *user, const struct cyclet_region *region)
{
    size_t length = strlen(tree);

    (void)user;
    (void)snprintf(tree + length, sizeof tree - length, "%u%s%s ", region->depth, region->name,
                   region->flags & CYCLET_FLAG_APPROXIMATE ? "~" : "");
    return region->calls != 1;
}

static int start(void)
{
    static uint64_t memory[8192];
    static const char *const names[] = {"leaf", "s", "named", "x", "paused"};
    int status = cyclet_start(NULL, memory, sizeof memory);

    for (size_t i = 0; status == 0 && i < sizeof names / sizeof names[0]; i++)
        status = cyclet_call_every(names[i], 1, note_end, NULL);
    return status;
}

static int regions_are_right(void)
{
#ifdef __OPTIMIZE__
    const char *const expected = "0x~ 1s 2named 3leaf ";
#else
    const char *const expected = "0x~ 1s~ 2named 3leaf "; /* a scope is exact only when optimised */
#endif
    int status = cyclet_walk(note_region, NULL);

    if (status == 0 && strcmp(tree, expected) == 0 && !misaligned &&
        strcmp(ends, "leaf12 named12 s12 x12 ") == 0)
        return 1;
    printf("walk %d, tree '%s', ends '%s', misaligned %d\n", status, tree, ends, misaligned);
    return 0;
}
#else
#define start() 0
#define regions_are_right() 1
#endif

int main(int argc, char **argv)
{
    char name[] = "x";
    int status = start();
    double sum;

    (void)argv;
    CYCLET_BEGIN(name);
    sum = named(argc);
    CYCLET_END(name);
    if (status == 0 && sum == 3 + 5 + 1 + 66 && work_done == 1)
        return !regions_are_right();
    printf("start %d, sum %g, work %u\n", status, sum, work_done);
    return 1;
}
