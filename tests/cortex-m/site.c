/* The Arm and AArch64 call sites keep the ABI that the compiler cannot see. For any Arm board. */
/* board: qemu-m55 */
#include "check.h"

#define APART __attribute__((noinline))

#if defined(__aarch64__)
#define STACK_ALIGNMENT 16
#define WRECK_FLOATS \
    ".irp n, 0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n" \
    "movi v\\n\\().16b, #255\n.endr\n"
#define WRECK ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18\nmov x\\n, #-1\n.endr\n"
#define SAVE_SP "mov x0, sp\nadrp x1, seen_sp\nstr x0, [x1, :lo12:seen_sp]\n"
#define FUNCTION ".type wreck, %function\n"
#define RETURN "ret\n"
#else
#define STACK_ALIGNMENT 8
#if defined(__ARM_FEATURE_MVE)
#define WRECK_FLOATS ".irp n, 0,1,2,3\nvmov.i8 q\\n, #255\n.endr\nvmsr p0, r0\n"
#elif defined(__ARM_FP) && __ARM_ARCH_PROFILE != 'M'
#define WRECK_FLOATS \
    ".irp n, 0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n" \
    "vmov d\\n, r0, r0\n.endr\n"
#else
#define WRECK_FLOATS
#endif
#define WRECK "movs r0, #0\nmovs r1, #0\nmovs r2, #0\nmovs r3, #0\nmov r12, r0\n"
#define SAVE_SP "mov r0, sp\nldr r1, =seen_sp\nstr r0, [r1]\n"
#ifdef __thumb__
#define FUNCTION ".syntax unified\n.thumb_func\n.type wreck, %function\n"
#else
#define FUNCTION ".type wreck, %function\n"
#endif
#define RETURN "bx lr\n.ltorg\n"
#endif

/* A callback that notes its stack pointer, and spoils every register that the ABI lets it. */
void wreck(void *user, const char *region);
__attribute__((used)) volatile uintptr_t seen_sp;
__asm__(".pushsection .text.wreck, \"ax\"\n.balign 4\n.globl wreck\n" FUNCTION
        "wreck:\n" SAVE_SP WRECK WRECK_FLOATS RETURN ".popsection");

static uint64_t memory[1024];
static volatile uint32_t seed = 3;

static void start_with_callback(void)
{
    CHECK_EQUAL(cyclet_start(NULL, memory, sizeof memory), 0);
    CHECK_EQUAL(cyclet_call_every("r", 1, wreck, NULL), 0);
    seen_sp = 0;
}

#define MARKS() \
    CYCLET_BEGIN("r"); \
    CYCLET_END("r")

APART static uint32_t integers(void)
{
    uint32_t a = seed, b = seed * 5, c = seed * 7, d = seed * 11, e = seed * 13, f = seed * 17;

    MARKS();
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f;
}

static void integers_live_across_a_mark(void)
{
    start_with_callback();
    CHECK_EQUAL(integers(), 3 * (1 + 10 + 21 + 44 + 65 + 102));
    CHECK(seen_sp);
}

#ifdef __ARM_FP
#define LIVE(n) float x##n = inputs[n]
#define EIGHT(step, p) \
    step(p##0); \
    step(p##1); \
    step(p##2); \
    step(p##3); \
    step(p##4); \
    step(p##5); \
    step(p##6); \
    step(p##7)
#define SUM(n) sum += x##n

static volatile float inputs[28];

APART static float floats(void)
{
    float sum = 0;

    EIGHT(LIVE, );
    EIGHT(LIVE, 1);
    EIGHT(LIVE, 2);
    MARKS();
    EIGHT(SUM, );
    EIGHT(SUM, 1);
    EIGHT(SUM, 2);
    return sum;
}

static void floats_live_across_a_mark(void)
{
    start_with_callback();
    for (unsigned i = 0; i < 28; i++)
        inputs[i] = (float)i;
    CHECK_EQUAL((uint32_t)floats(), 28 + (80 + 28) + (160 + 28));
}
#endif

#if defined(__ARM_FEATURE_MVE) || defined(__ARM_NEON)
typedef uint32_t vector __attribute__((vector_size(16)));
static volatile vector vectors[3] = {{1, 2, 3, 4}, {10, 20, 30, 40}, {100, 200, 300, 400}};

APART static void add_vectors(void)
{
    vector a = vectors[0], b = vectors[1], c = vectors[2];

    MARKS();
    vectors[0] = a + b + c;
}

static void vectors_live_across_a_mark(void)
{
    start_with_callback();
    add_vectors();

    vector sum = vectors[0];
    CHECK(sum[0] == 111 && sum[1] == 222 && sum[2] == 333 && sum[3] == 444);
}
#endif

/* To the compiler it calls nothing, so it may push an odd number of words. */
APART static void leaf(void)
{
    MARKS();
}

APART static void leaf_with_a_word(void)
{
    volatile uint32_t word = seed;

    MARKS();
    (void)word;
}

static void a_callback_gets_an_aligned_stack(void)
{
    start_with_callback();
    leaf();
    CHECK(seen_sp && seen_sp % STACK_ALIGNMENT == 0);
    leaf_with_a_word();
    CHECK_EQUAL(seen_sp % STACK_ALIGNMENT, 0);
}

#define NESTED(outer, inner) \
    CYCLET_BEGIN(outer); \
    NOPS(7); \
    CYCLET_BEGIN(inner); \
    NOPS(40); \
    CYCLET_END(inner); \
    CYCLET_END(outer)

APART static void from_flash(void)
{
    NESTED("flash", "in flash");
}

APART __attribute__((section(".ramfunc"))) static void from_ram(void)
{
    NESTED("ram", "in ram");
}

/* RAM is out of a plain call's reach, and a linker's veneer would be counted. */
static void marks_in_ram_count_as_those_in_flash_do(void)
{
    struct cyclet_stats stats;

    CHECK_EQUAL(cyclet_start("cycles,instructions", memory, sizeof memory), 0);
    from_flash();
    from_ram();
    CHECK_EQUAL(check_get("in ram", "cycles").calls, 1);
    if (cyclet_get("flash", "instructions", &stats))
        return;
    CHECK_EQUAL(stats.total, 47);
    CHECK_EQUAL(check_get("ram", "instructions").total, 47);
    CHECK_EQUAL(check_get("in ram", "instructions").total, 40);
}

int main(void)
{
    RUN(integers_live_across_a_mark);
#ifdef __ARM_FP
    RUN(floats_live_across_a_mark);
#endif
#if defined(__ARM_FEATURE_MVE) || defined(__ARM_NEON)
    RUN(vectors_live_across_a_mark);
#endif
    RUN(a_callback_gets_an_aligned_stack);
    RUN(marks_in_ram_count_as_those_in_flash_do);
    return check_status();
}
