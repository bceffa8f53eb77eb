/* With no DWT, a look at the hardware would read SysTick's CSR. */
/* board: model-m7 */
#include <cyclet/counters.h>

#include "check.h"

/* Source: the Armv7-M Architecture Reference Manual, B3.3. Reading CSR clears COUNTFLAG. */
#define CSR (*(volatile uint32_t *)0xe000e010)
#define RVR (*(volatile uint32_t *)0xe000e014)
#define CVR (*(volatile uint32_t *)0xe000e018)
#define COUNTFLAG (UINT32_C(1) << 16)
#define ENABLE_TICKINT_CLKSOURCE 7

static uint64_t memory[512];

static void reading_a_counter_leaves_systicks_countflag(void)
{
    uint64_t value;

    __asm__ __volatile__("cpsid i");
    RVR = 99999; /* too long for another roll-over to come during a read */
    CVR = 0;
    CSR = ENABLE_TICKINT_CLKSOURCE;
    CHECK_EQUAL(cyclet_start("cycles", memory, sizeof memory), 0);

    uint32_t present = cyclet_counters_present();
    CHECK(present);
    for (unsigned counter = 0; present >> counter; counter++) {
        if (!(present >> counter & 1))
            continue;
        (void)CSR;
        for (uint32_t before = UINT32_MAX, now = CVR; now <= before; now = CVR)
            before = now;
        CHECK_EQUAL(cyclet_counter_read(counter, &value), 0);
        CHECK(CSR & COUNTFLAG);
    }
    CHECK_EQUAL(cyclet_counter_read(31, &value), CYCLET_ERR_ARGUMENT);
}

int main(void)
{
    RUN(reading_a_counter_leaves_systicks_countflag);
    return check_status();
}
