/* Expected values: CMSIS and the Armv8-M Architecture Reference Manual. */
/* board: model-m55 */
#include "cortex_m.h"

#define EVCNTR(n) PMU(4 * (n))
#define EVTYPER(n) PMU(0x400 + 4 * (n))
#define CCNTR PMU(0x07C)
#define CNTENSET PMU(0xC00)
#define CNTENCLR PMU(0xC20)
#define INTENSET PMU(0xC40)
#define OVSCLR PMU(0xC80)
#define SWINC PMU(0xCA0)
#define TYPE PMU(0xE00)
#define CTRL PMU(0xE04)
#define MON_EN (1u << 16)
#define CYCLE_COUNTER (1u << 31)

static volatile uint32_t monitors, status_seen, low_seen;

void DebugMon_Handler(void);

void DebugMon_Handler(void)
{
    low_seen = EVCNTR(0);
    status_seen = DFSR | MRS(ipsr) << 8;
    DFSR = 1u << 5;
    OVSCLR = 2;
    monitors++;
}

static void forbidden(void)
{
    switch (FORBID) {
    case 1:
        CTRL = 1;
        DWT(0) = 1u << 17;
        break;
    case 2:
        DWT(0) = 1u << 21;
        CTRL = 1;
        break;
    case 3:
        (void)*(volatile uint16_t *)&EVCNTR(0);
        break;
    case 4:
        model_variant(MODEL_M55, 4, 0);
        EVTYPER(4) = 8;
        break;
    case 5:
        model_variant(MODEL_M55, 2, 0);
        CNTENSET = 4;
        break;
    case 6:
        model_variant(MODEL_M55, 0, 0);
        CTRL = 1;
        break;
    case 7:
        __asm__ volatile(".inst.w 0xea50010f"); /* lsll */
        break;
    default:
        break;
    }
}

static void counting(void)
{
    EVTYPER(2) = 0x08;
    CTRL = 1;
    __asm__ volatile("str %1, [%0]\n.rept 50\nnop\n.endr\nstr %1, [%0, #0x20]"
                     :
                     : "r"(&CNTENSET), "r"(4)
                     : "memory");
    equal("event 8 is instructions", EVCNTR(2), 51);

    EVTYPER(0) = 0x15;
    EVTYPER(1) = 0x1E;
    EVTYPER(4) = 0x1E;
    CNTENSET = 0x3B;
    model_add(MODEL_WRITEBACKS, 0x54321);
    equal("a counter has 16 bits", EVCNTR(0), 0x4321);
    equal("CHAIN counts its wraps", EVCNTR(1), 5);
    equal("a wrap sets the flag", OVSCLR, 1);
    model_set_counter(3, 0xFFFF);
    SWINC = 8;
    equal("SWINC bumps one counter, here to a wrap", OVSCLR | EVCNTR(3) | EVCNTR(5), 9);
    equal("CHAIN on an even counter never counts", EVCNTR(4), 0);
    OVSCLR = 1;
    equal("OVSCLR clears what it is given", OVSCLR, 8);

    CNTENCLR = UINT32_MAX;
    DWT(4) = 1234;
    equal("CCNTR is CYCCNT", CCNTR, 1234);
    CNTENSET = CYCLE_COUNTER;
    model_elapse(1ull << 32);
    equal("its wrap has a flag", OVSCLR & CYCLE_COUNTER, CYCLE_COUNTER);
    CNTENCLR = CYCLE_COUNTER;
    CTRL = 7;
    equal("CTRL zeroes the counters", DWT(4) | EVCNTR(0), 0);
}

static void overflow(void)
{
    EVTYPER(0) = 0x11;
    INTENSET = 2;
    CNTENSET = 3;
    model_elapse(1ull << 32);
    equal("without MON_EN there is only the flag", monitors | (OVSCLR & 2), 2);
    DEMCR = TRCENA | MON_EN;
    model_elapse(3ull << 32);
    equal("each wrap of a pair enters DebugMonitor", monitors, 3);
    within("at once", low_seen, 0, 100);
    equal("as exception 12, with DFSR.PMU", status_seen, 12 << 8 | 1 << 5);
}

static void variants(void)
{
    model_variant(MODEL_M85, 4, MODEL_NO_OVERFLOW_IRQ | MODEL_SLEEP_STOPS_CYCLES);
    equal("CPUID names the M85", CPUID >> 4 & 0xFFF, 0xD23);
    equal("TYPE gives the counters", TYPE & 0x40FF, 0x4004);
    INTENSET = 3;
    equal("absent interrupts read back 0", INTENSET, 0);
    DWT(0) = 1;
    __asm__ volatile("wfi"); /* until the board's next poll */
    within("the core has slept", model_total(MODEL_SLEEP_CYCLES), 100000, 1u << 28);
    within("and the cycle counter has not", CCNTR, 1, 10000);
    model_variant(MODEL_M55, 0, 0);
    equal("TYPE is 0 without a PMU", TYPE, 0);
}

int main(void)
{
    equal("CPUID names the M55", CPUID >> 4 & 0xFFF, 0xD22);
    equal("the PMU needs TRCENA", TYPE, 0);
    DEMCR = TRCENA;
    forbidden();
    counting();
    overflow();
    variants();
    return failures;
}
