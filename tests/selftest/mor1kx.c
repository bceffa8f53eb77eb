/* The self-test finds mor1kx's dead events, also under a table that calls them sound.
 * MMU facts: OpenRISC 1000 Architecture Manual 1.4. */
/* board: mor1kx */
#include <cyclet/port.h>

#include "../or1k/support.h"
#include "report.h"

#define EEAR 0x30
#define DTLB 0x0a00 /* the match registers; the translate registers are 0x80 further */
#define ITLB 0x1200
#define SETS 64
#define PAGE 8192
#define SR_DATA_MMU 0x20U
#define SR_CODE_MMU 0x40U

static volatile unsigned data_misses, code_misses;

static void map_to_itself(uint32_t tlb, uint32_t rights)
{
    uint32_t page = spr_get(EEAR) / PAGE;

    spr_set(tlb + page % SETS, page * PAGE | 1);
    spr_set(tlb + 0x80 + page % SETS, page * PAGE | rights);
}

void board_dtlb_miss(void)
{
    data_misses++;
    map_to_itself(DTLB, 0x3c0);
}

void board_itlb_miss(void)
{
    code_misses++;
    map_to_itself(ITLB, 0xc0);
}

static void miss_both_tlbs(void)
{
    for (unsigned set = 0; set < SETS; set++) {
        spr_set(DTLB + set, 0);
        spr_set(ITLB + set, 0);
    }
    spr_set(SPR_SR, spr_get(SPR_SR) | SR_DATA_MMU | SR_CODE_MMU);
    NOPS(8);
    LOADS(8);
    spr_set(SPR_SR, spr_get(SPR_SR) & ~(SR_DATA_MMU | SR_CODE_MMU));
}

static void four_events_are_found_dead_though_the_table_offers_them(void)
{
    static const struct cyclet_workload workloads[] = {
        {"dtlb-misses", miss_both_tlbs}, {"ITLB_MISS", miss_both_tlbs}, {NULL, NULL}};

    CHECK_EQUAL(report_make(workloads), 4);
    CHECK(data_misses >= 2 && code_misses >= 2);
    CHECK_EQUAL(report_count("cyclet", "self-test on or1k"), 1);
    CHECK_EQUAL(report_count("BRANCH_STALL", " dead "), 1);
    CHECK_EQUAL(report_count("DTLB_MISS", " dead "), 1);
    CHECK_EQUAL(report_count("ITLB_MISS", " dead "), 1);
    CHECK_EQUAL(report_count("DATA_DEPENDENCY_STALL", " dead "), 1);
    CHECK_EQUAL(report_count("LOAD", " exact 0 100 1 0 "), 1);
    CHECK_EQUAL(report_count("LSU_STALL", " plausible "), 1);
    CHECK_EQUAL(report_count("WATCHPOINT0", " untested "), 1);
}

static bool disguised = true;

static void its_own_table_agrees_and_an_event_that_nothing_caused_is_untested(void)
{
    disguised = false;
    CHECK_EQUAL(report_make(NULL), 0);
    CHECK_EQUAL(report_count("cyclet", "self-test on mor1kx"), 1);
    CHECK_EQUAL(report_count("BRANCH_STALL", " dead "), 1);
    CHECK_EQUAL(report_count("DATA_DEPENDENCY_STALL", " dead "), 1);
    CHECK_EQUAL(report_count("DTLB_MISS", " untested "), 1);
}

int main(void)
{
    RUN(four_events_are_found_dead_though_the_table_offers_them);
    RUN(its_own_table_agrees_and_an_event_that_nothing_caused_is_untested);
    return check_status();
}

/* The port, on a core whose version register, number 0, can be hidden. */
#undef CYCLET_OR1K_MOR1KX
#define cyclet_or1k_get(spr) ((spr) == 0 && disguised ? 0 : spr_get(spr))
#include "../../ports/or1k/port.c" /* NOLINT(bugprone-suspicious-include) */
