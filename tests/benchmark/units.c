/* Regions with units of work. units.sh reads the table and the dump. */
/* board: qemu-rv32 */
#include <board.h>
#include <cyclet/benchmark.h>

#include "check.h"

#ifndef BYTES
#define BYTES 64
#endif

static uint64_t memory[2048];

__attribute__((noinline)) static void work(void)
{
    CYCLET_BEGIN("work");
    NOPS(200);
    CYCLET_END("work");
}

static void bad_calls_are_refused(void)
{
    CHECK_EQUAL(-cyclet_set_units("work", 1, "byte"), -CYCLET_ERR_NOT_STARTED);
    CHECK_EQUAL(-cyclet_start("instructions,loads", memory, sizeof memory), 0);
    CHECK_EQUAL(-cyclet_set_units(NULL, 1, "byte"), -CYCLET_ERR_ARGUMENT);
    CHECK_EQUAL(-cyclet_set_units("work", 0, "byte"), -CYCLET_ERR_ARGUMENT);
    CHECK_EQUAL(-cyclet_set_units("work", 1, ""), -CYCLET_ERR_ARGUMENT);
}

static void a_change_withholds_the_figures_until_each_place_is_reset(void)
{
    CHECK_EQUAL(-cyclet_set_units("work", 10, "byte"), 0);
    CHECK_EQUAL(-cyclet_set_units("work", 20, "byte"), 0);
    work();
    CYCLET_BEGIN("outer");
    work();
    CYCLET_END("outer");
    CHECK_EQUAL(-cyclet_set_units("work", 20, "byte"), 0);
    CHECK_EQUAL(-cyclet_set_units("work", 40, "byte"), -CYCLET_ERR_CONFLICT);
    CHECK_EQUAL(-cyclet_reset("outer"), 0);
    CHECK_EQUAL(-cyclet_set_units("work", 40, "byte"), -CYCLET_ERR_CONFLICT);
    CHECK_EQUAL(-cyclet_remove(NULL), 0);
    work();
    CHECK_EQUAL(-cyclet_set_units("work", 40, "byte"), 0);
}

static void report(void)
{
    char unit[] = "sample";

    CYCLET_BENCHMARK ("crc", 1, 5)
        NOPS(200);
    CYCLET_BENCHMARK ("filter", 1, 5)
        NOPS(100);
    CYCLET_BENCHMARK ("plain", 1, 5)
        NOPS(10);
    CHECK_EQUAL(-cyclet_set_units("crc", BYTES, "byte"), 0);
    CHECK_EQUAL(-cyclet_set_units("filter", 3, unit), 0);
    unit[0] = '?';
#ifdef CHANGE
    CHECK_EQUAL(-cyclet_set_units("crc", 1, "byte"), -CYCLET_ERR_CONFLICT);
#endif
    CHECK_EQUAL(-cyclet_print(board_write, NULL), 0);
    CHECK_EQUAL(-cyclet_dump(board_write, NULL), 0);
}

int main(void)
{
    RUN(bad_calls_are_refused);
    RUN(a_change_withholds_the_figures_until_each_place_is_reset);
    RUN(report);
    return check_status();
}
