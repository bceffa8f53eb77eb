/* What marks cost the code around them, in instructions. The marks' own are taken off already. */
/* board: qemu-a53 */
#include "check.h"

#define SAMPLES 256

struct biquad {
    float b0, b1, b2, a1, a2, z1, z2;
};

static uint64_t memory[1024];
static float input[SAMPLES], output[SAMPLES];
static struct biquad stages[2] = {{0.2F, 0.4F, 0.2F, -0.4F, 0.2F, 0, 0},
                                  {0.3F, 0.6F, 0.3F, -0.1F, 0.3F, 0, 0}};

static inline __attribute__((always_inline)) float step(struct biquad *stage, float x)
{
    float y = stage->b0 * x + stage->z1;

    stage->z1 = stage->b1 * x - stage->a1 * y + stage->z2;
    stage->z2 = stage->b2 * x - stage->a2 * y;
    return y;
}

#define NO_MARK(name) (void)0

#define DEFINE_FILTER(function, begin, end) \
    __attribute__((noinline)) static void function(void) \
    { \
        struct biquad first = stages[0], second = stages[1]; \
        for (unsigned i = 0; i < SAMPLES; i++) { \
            begin("first"); \
            float between = step(&first, input[i]); \
            end("first"); \
            begin("second"); \
            output[i] = step(&second, between); \
            end("second"); \
        } \
        stages[0] = first, stages[1] = second; \
    }

#define DEFINE_GAIN(function, begin, end) \
    __attribute__((noinline)) static void function(void) \
    { \
        for (unsigned i = 0; i < SAMPLES; i++) { \
            begin("sample"); \
            output[i] = input[i] * 0.75F; \
            end("sample"); \
        } \
    }

DEFINE_FILTER(plain_filter, NO_MARK, NO_MARK)
DEFINE_FILTER(marked_filter, CYCLET_BEGIN, CYCLET_END)
DEFINE_GAIN(plain_gain, NO_MARK, NO_MARK)
DEFINE_GAIN(marked_gain, CYCLET_BEGIN, CYCLET_END)

static uint64_t instructions(const char *title, void (*function)(void))
{
    CHECK_EQUAL(cyclet_start("instructions", memory, sizeof memory), 0);
    CYCLET_KEEP(&stages[0].b0); /* or the coefficients become constants */
    CYCLET_KEEP(&input[0]);
    CYCLET_KEEP(&output[0]);
    CYCLET_BEGIN("whole");
    function();
    CYCLET_END("whole");

    struct cyclet_stats stats = check_get("whole", "instructions");
    CHECK_EQUAL(stats.flags, 0);
    check_say(title);
    check_say_number(stats.total);
    check_say("\n");
    return stats.total;
}

static void a_mark_round_each_stage_adds_at_most_15_percent(void)
{
    uint64_t plain = instructions("filter: ", plain_filter);

    CHECK(plain > UINT64_C(2) * 5 * SAMPLES); /* a stage has five products */
    CHECK_WITHIN(instructions("marked filter: ", marked_filter), 2 * 5 * SAMPLES,
                 plain * 115 / 100);
}

/* docs/reference/accuracy.md warns of this. A vector holds four floats. */
static void a_mark_in_a_loop_stops_its_vectorisation(void)
{
    uint64_t plain = instructions("gain: ", plain_gain);

    CHECK(instructions("marked gain: ", marked_gain) > 3 * plain);
}

int main(void)
{
    RUN(a_mark_round_each_stage_adds_at_most_15_percent);
    RUN(a_mark_in_a_loop_stops_its_vectorisation);
    return check_status();
}
