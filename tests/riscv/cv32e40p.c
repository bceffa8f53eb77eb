/* board: cv32e40p */
/* The CV32E40P's events on its RTL. Each kernel is one asm statement, so its counts can be read off
 * the text. */
#include "check.h"

#include <cyclet/counters.h>

static uint64_t memory[2048];

/* The kernels use the word at the stack pointer, and leave it as it was. */
#define KERNEL(text) \
    for (unsigned call = 0; call < 2; call++) { \
        CYCLET_BEGIN("kernel"); \
        __asm__ __volatile__(".option push\n.option norvc\n" text "\n.option pop" \
                             : \
                             : \
                             : "t0", "t1", "memory"); \
        CYCLET_END("kernel"); \
    }

#define EXPECT(event, count) \
    do { \
        struct cyclet_stats stats = check_get("kernel", event); \
        CHECK_EQUAL(stats.min, count); \
        CHECK_EQUAL(stats.max, count); \
        CHECK_EQUAL(stats.flags, 0); \
    } while (0)

static void start(void)
{
    CHECK_EQUAL(cyclet_start("all", memory, sizeof memory), 0);
}

static void all_events_fit_the_counters_at_once(void)
{
    struct cyclet_info info;

    start();
    CHECK_EQUAL(cyclet_get_info(&info), 0);
    CHECK_EQUAL(info.events, 17);
    CHECK_EQUAL(info.passes, 1);
    CHECK_EQUAL(cyclet_counters_present(), 0x3ffff);
}

static void loads_and_stores_are_counted_apart_and_together(void)
{
    start();
    KERNEL(".rept 30\nlw t0, 0(sp)\n.endr\nnop\n.rept 20\nsw t0, 0(sp)\n.endr");
    EXPECT("loads", 30);
    EXPECT("stores", 20);
    EXPECT("memory-accesses", 50);
    EXPECT("instructions", 51);
    EXPECT("ld-stall", 0);
}

static void each_use_straight_after_a_load_stalls_once(void)
{
    start();
    KERNEL(".rept 40\nlw t0, 0(sp)\naddi t1, t0, 1\n.endr");
    EXPECT("memory-stalls", 40);
}

static void a_loop_of_100_has_100_branches_of_which_99_are_taken(void)
{
    start();
    KERNEL("li t0, 100\n1: addi t0, t0, -1\nbnez t0, 1b");
    EXPECT("branches", 100);
    EXPECT("branches-taken", 99);
    EXPECT("instructions", 201);
    EXPECT("jump", 0);
    EXPECT("loads", 0);
}

static void only_a_jump_through_a_fresh_register_stalls(void)
{
    start();
    KERNEL(".rept 7\nj 1f\n1:\n.endr\n.rept 5\nauipc t0, 0\njalr zero, 8(t0)\n.endr");
    EXPECT("jump", 12);
    EXPECT("jmp-stall", 5);
}

static void compressed_instructions_are_told_from_the_others(void)
{
    start();
    KERNEL(".rept 9\nnop\n.endr\n.option rvc\n.rept 14\nc.nop\n.endr");
    EXPECT("comp-instr", 14);
    EXPECT("instructions", 23);
}

static void events_of_units_that_this_build_lacks_are_flagged(void)
{
    start();
    KERNEL("nop");
    CHECK_EQUAL(check_get("kernel", "apu-wb").flags, CYCLET_FLAG_DOUBTFUL);
    CHECK_EQUAL(check_get("kernel", "pipe-stall").flags, CYCLET_FLAG_DOUBTFUL);
}

static void a_counter_is_programmed_written_started_and_stopped_by_itself(void)
{
    uint64_t value;

    cyclet_stop();
    CHECK_EQUAL(cyclet_counter_program(17, "branches-taken", 0), 0);
    CHECK_EQUAL(cyclet_counter_read(17, &value), 0);
    CHECK_EQUAL(value, 0);
    CHECK_EQUAL(cyclet_counter_write(17, 0x1234fffffffe), 0);
    CHECK_EQUAL(cyclet_counter_read(17, &value), 0);
    CHECK_EQUAL(value, 0x1234fffffffe);

    uintptr_t before, after;
    CHECK_EQUAL(cyclet_counters_start(1U << 17), 0);
    cyclet_counters_peek(1U << 17, &before, 1);
    __asm__ __volatile__("li t0, 10\n1: addi t0, t0, -1\nbnez t0, 1b" : : : "t0");
    cyclet_counters_peek(1U << 17, &after, 1);
    CHECK_EQUAL(cyclet_counters_stop(1U << 17), 0);
    CHECK_EQUAL(after - before, 9);
    CHECK_EQUAL(cyclet_counter_read(17, &value), 0);
    CHECK_EQUAL(value >> 32, 0x1235);
    cyclet_counters_peek(1U << 17, &after, 1);
    CHECK_EQUAL(after, (uint32_t)value);
    CHECK_EQUAL(cyclet_counter_write(0, 0), CYCLET_ERR_BUSY);
    CHECK_EQUAL(cyclet_counter_program(2, "loads:u", 0), CYCLET_ERR_UNAVAILABLE);
}

int main(void)
{
    RUN(all_events_fit_the_counters_at_once);
    RUN(loads_and_stores_are_counted_apart_and_together);
    RUN(each_use_straight_after_a_load_stalls_once);
    RUN(a_loop_of_100_has_100_branches_of_which_99_are_taken);
    RUN(only_a_jump_through_a_fresh_register_stalls);
    RUN(compressed_instructions_are_told_from_the_others);
    RUN(events_of_units_that_this_build_lacks_are_flagged);
    RUN(a_counter_is_programmed_written_started_and_stopped_by_itself);
    return check_status();
}
