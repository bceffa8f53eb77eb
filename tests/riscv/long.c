/* board: qemu-rv32 */
/* A region longer than 2^32, made by moving the counter forward. */
#include "check.h"

static uint64_t memory[512];
static volatile uintptr_t leap __attribute__((used));

#if __riscv_xlen == 32
#define LEAP "lw t1, leap\ncsrr t0, mcycleh\nadd t0, t0, t1\ncsrw mcycleh, t0"
#else
#define LEAP "ld t1, leap\nslli t1, t1, 32\ncsrr t0, mcycle\nadd t0, t0, t1\ncsrw mcycle, t0"
#endif

__attribute__((noinline)) static uint64_t cycles_with_leap(uintptr_t wraps)
{
    leap = wraps;
    CYCLET_BEGIN("outer");
    CYCLET_BEGIN("long");
    __asm__ __volatile__(LEAP : : : "t0", "t1", "memory");
    CYCLET_END("long");
    CYCLET_END("outer");
    return check_get("long", "cycles").last;
}

static void a_region_longer_than_2_to_the_32_is_counted_whole_with_no_poll(void)
{
    CHECK_EQUAL(cyclet_start("cycles,instructions", memory, sizeof memory), 0);
    (void)cycles_with_leap(0);

    uint64_t plain = cycles_with_leap(0);
    CHECK_WITHIN(plain, 1, 30);
    /* Quick and careful gates may differ by a few cycles of pipeline. */
    CHECK_WITHIN(cycles_with_leap(5) - (UINT64_C(5) << 32), plain - 4, plain + 4);
    CHECK_EQUAL(check_get("outer", "cycles").total >> 32, 5);
    CHECK_EQUAL(check_get("outer", "cycles").flags, 0);
    CHECK_WITHIN(check_get("outer", "cycles").self, 0, 30);
}

int main(void)
{
    RUN(a_region_longer_than_2_to_the_32_is_counted_whole_with_no_poll);
    return check_status();
}
