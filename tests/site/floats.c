/* Floating-point and vector registers across every way through a mark. */
/* board: qemu-a53 */
#include <cyclet/tasks.h>

#include "check.h"

#define APART __attribute__((noinline))
#define TO_15 "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15"
#define FROM_16 "16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31"
#define EACH(numbers, instruction) ".irp n," numbers "\n" instruction "\n.endr\n"
#define RUN_ON(code, pointer) __asm__ __volatile__(code : : "r"(pointer) : "memory")

/* LOAD_ALL and STORE_ALL move every register, behind the compiler's back. SPOIL overwrites those
 * that a callee need not keep. */
#if defined(__aarch64__)
#define WORDS 128
#define LOAD_ALL EACH(TO_15 "," FROM_16, "ldr q\\n, [%0, 16 * \\n]")
#define STORE_ALL EACH(TO_15 "," FROM_16, "str q\\n, [%0, 16 * \\n]")
#define SPOIL \
    EACH("0,1,2,3,4,5,6,7," FROM_16, "ldr q\\n, [%0]") \
    EACH("8,9,10,11,12,13,14,15", "ins v\\n\\().d[1], xzr")
#define SWITCH_UNIT(on) RUN_ON("msr cpacr_el1, %0\nisb", (uintptr_t)(on) * (3 << 20))
#elif defined(__arm__) && __ARM_ARCH_PROFILE != 'M'
#define WORDS 64
#define LOAD_ALL EACH(TO_15 "," FROM_16, "vldr d\\n, [%0, #8 * \\n]")
#define STORE_ALL EACH(TO_15 "," FROM_16, "vstr d\\n, [%0, #8 * \\n]")
#define SPOIL EACH("0,1,2,3,4,5,6,7," FROM_16, "vldr d\\n, [%0]")
#define SWITCH_UNIT(on) RUN_ON("vmsr fpexc, %0\nisb", (uint32_t)(on) << 30)
#elif defined(__arm__)
#define WORDS 33
#define LOAD_ALL "vldm %0, {d0-d15}\nvldr P0, [%0, #128]"
#define STORE_ALL "vstm %0, {d0-d15}\nvstr P0, [%0, #128]"
#define SPOIL "vldm %0, {d0-d7}\nvldr P0, [%0]"
#define SWITCH_UNIT(on) \
    do { \
        uint32_t control; \
        __asm__ __volatile__("mrs %0, control" : "=r"(control)); \
        RUN_ON("msr control, %0\nisb", control & ~4U); /* FPCA, as at a handler's entry */ \
        *(volatile uint32_t *)0xe000ed88 = (on) ? 15U << 20 : 0; \
        RUN_ON("dsb\nisb", 0); \
    } while (0)
#elif defined(__riscv)
#define SPOIL \
    EACH("0,1,2,3,4,5,6,7,8,9,10,11", "fld ft\\n, 0(%0)") \
    EACH("0,1,2,3,4,5,6,7", "fld fa\\n, 0(%0)")
#else
#define SPOIL EACH("0,2,4,6,8,10,12,14,16,18", "ldc1 $f\\n, 0(%0)")
#endif

static uint64_t memory[4096];
static volatile unsigned callbacks;

static void spoil(void *user, const char *region)
{
    _Alignas(16) static const uint32_t zeroes[16];

    (void)user, (void)region;
    RUN_ON(SPOIL, zeroes);
    callbacks++;
}

static void start(const char *events, void (*callback)(void *, const char *))
{
    CHECK_EQUAL(cyclet_start(events, memory, sizeof memory), 0);
    CHECK_EQUAL(cyclet_keep_histogram("binned", "cycles"), 0);
    CHECK_EQUAL(cyclet_call_every("called", 1, callback, NULL), 0);
    callbacks = 0;
}

#define PAIR(name, inside) \
    CYCLET_BEGIN(name); \
    inside; \
    CYCLET_END(name)

/* First calls and later ones, recursion, a histogram, a pause, a poll, crossed and extra ends, and
 * a handler that leaves a region open. */
#define EVERY_PATH(in_handler) \
    PAIR("outer", PAIR("inner", PAIR("outer", cyclet_poll()))); \
    PAIR("binned", CYCLET_PAUSE(); PAIR("paused", ); CYCLET_RESUME()); \
    PAIR("crossed", CYCLET_BEGIN("open")); \
    CYCLET_END("extra"); \
    CYCLET_ISR_BEGIN("handler"); \
    in_handler; \
    CYCLET_BEGIN("left open"); \
    CYCLET_ISR_END("handler")

#define ROUNDS 3

#define EIGHT(step, p) \
    step(p##0) step(p##1) step(p##2) step(p##3) step(p##4) step(p##5) step(p##6) step(p##7)
#define THIRTY_TWO(step) EIGHT(step, 1) EIGHT(step, 2) EIGHT(step, 3) EIGHT(step, 4)
#define TAKE(n) double x##n = inputs[n];
#define GIVE(n) outputs[n] = x##n;

static volatile double inputs[48], outputs[48];

APART static void copy_across_marks(void)
{
    THIRTY_TWO(TAKE)
    EVERY_PATH(PAIR("called", ));
    PAIR("called", );
    THIRTY_TWO(GIVE)
}

static void the_compilers_values_survive(void)
{
    start("cycles", spoil);
    for (unsigned round = 0; round < ROUNDS; round++) {
        for (unsigned i = 0; i < 48; i++)
            inputs[i] = 1.5 + round + i;
        copy_across_marks();
        for (unsigned i = 10; i < 48; i++)
            CHECK(i % 10 > 7 || outputs[i] == inputs[i]);
    }
    CHECK_EQUAL(callbacks, 2 * ROUNDS);
}

#ifdef LOAD_ALL
_Alignas(16) static uint32_t own[WORDS], before[WORDS], after[WORDS];

APART static void mark_with_full_registers(void)
{
    RUN_ON(STORE_ALL, own);
    RUN_ON(LOAD_ALL, before);
    EVERY_PATH(PAIR("called", ));
    PAIR("called", );
    RUN_ON(STORE_ALL, after);
    RUN_ON(LOAD_ALL, own);
}

static void no_register_changes_with(const char *events)
{
    start(events, spoil);
    for (unsigned round = 0; round < ROUNDS; round++) {
        for (unsigned i = 0; i < WORDS; i++)
            before[i] = i == 32 ? 0x1234 : 0x01010101 * (i + 1) + round; /* p0 has 16 bits */
        mark_with_full_registers();
        for (unsigned i = 0; i < WORDS; i++)
            CHECK_EQUAL(after[i], before[i]);
    }
    CHECK_EQUAL(callbacks, 2 * ROUNDS);
}

static void no_register_changes(void)
{
    no_register_changes_with("cycles");
#if __ARM_ARCH_PROFILE != 'M'
    no_register_changes_with("cycles,instructions");
    no_register_changes_with("cycles,cycles:k,instructions,instructions:k,instructions:u,"
                             "instructions:h,instructions:uk,instructions:kh,instructions:uh");
#endif
}

static void count(void *user, const char *region)
{
    (void)user, (void)region;
    callbacks++;
}

APART static void mark_with_no_floats(void)
{
    EVERY_PATH(PAIR("called", ));
}

/* Any use of the unit would trap. */
static void marks_run_with_the_unit_off(void)
{
    start("cycles", count);
    SWITCH_UNIT(0);
    for (unsigned round = 0; round < ROUNDS; round++)
        mark_with_no_floats();
    SWITCH_UNIT(1);
    CHECK_EQUAL(callbacks, ROUNDS);
}
#endif

int main(void)
{
#ifdef __riscv
    RUN_ON("csrs mstatus, %0", 1 << 13); /* FS */
#endif
    RUN(the_compilers_values_survive);
#ifdef LOAD_ALL
    RUN(no_register_changes);
    RUN(marks_run_with_the_unit_off);
#endif
    return check_status();
}
