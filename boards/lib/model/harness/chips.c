/* The chips that can be modelled, and the parts that make up each. */
#include "arm.h"
#include "control.h"
#include "cortex_m.h"
#include "mips.h"

#include <inttypes.h>
#include <string.h>

#define M_QUIRKS (MODEL_DWT_DEAD | MODEL_DWT_NO_8_BIT | MODEL_SYSTICK_EXTERNAL)
#define PMU_QUIRKS (M_QUIRKS | MODEL_NO_OVERFLOW_IRQ)

static const struct chip {
    const char *name;
    const struct core *core;
    const struct unit *unit;
    uint32_t fewest, most; /* event counters; usually the most */
    uint32_t quirks;       /* the ones it can have */
    bool has_l2;
} chips[MODEL_CHIPS] = {
    [MODEL_74K] = {"74k", &mips_core, &mips74k_unit, 0, 4, MODEL_SHARED_LINE, true},
    [MODEL_24K] = {"24k", &mips_core, &mips74k_unit, 0, 2, MODEL_SHARED_LINE, true},
    [MODEL_34K] = {"34k", &mips_core, &mips74k_unit, 0, 2, MODEL_SHARED_LINE, true},
    [MODEL_EE] = {"ee", &mips_core, &ee_unit, 2, 2, 0, false},
    [MODEL_KIRKWOOD] = {"kirkwood", &arm_core, &feroceon_unit, 4, 4, MODEL_PJ1_CELLS, true},
    [MODEL_PJ1] = {"pj1", &arm_core, &feroceon_unit, 4, 4, 0, true},
    [MODEL_UNKNOWN_ARM] = {"unknown-arm", &arm_core, &feroceon_unit, 0, 0, 0, false},
    [MODEL_M55] = {"m55", &cortex_m_core, &cortex_m_unit, 0, 8, PMU_QUIRKS, false},
    [MODEL_M85] = {"m85", &cortex_m_core, &cortex_m_unit, 0, 8, PMU_QUIRKS, false},
    [MODEL_M7] = {"m7", &cortex_m_core, &cortex_m_unit, 0, 0, M_QUIRKS | MODEL_DWT_UNLOCKED, false},
};

/* In the order of their bits. */
static const char *const quirk_names[] = {
    "shared-line",  "pj1-cells",        "no-overflow-irq",    "dwt-unlocked", "dwt-dead",
    "dwt-no-8-bit", "systick-external", "sleep-stops-cycles", "free-misses",
};

void chip_select(uint32_t chip, uint32_t counters, uint32_t quirks)
{
    if (chip >= MODEL_CHIPS || (machine.unit && chips[chip].unit != machine.unit))
        machine_fail("model_chip %" PRIu32 " does not fit this board", chip);
    const struct chip *choice = &chips[chip];
    if (counters < choice->fewest || counters > choice->most)
        machine_fail("%s cannot have %" PRIu32 " counters", choice->name, counters);
    if (quirks & ~(choice->quirks | MODEL_SLEEP_STOPS_CYCLES | MODEL_FREE_MISSES))
        machine_fail("%s cannot have quirks 0x%" PRIx32, choice->name, quirks);
    machine.chip = (enum model_chip)chip;
    machine.counters = counters;
    machine.quirks = quirks;
    machine.core = choice->core;
    machine.unit = choice->unit;
    machine.has_l2 = choice->has_l2;
    machine.unit->reset();
}

enum model_chip chip_named(const char *name, uint32_t *counters)
{
    for (enum model_chip chip = 0; chip < MODEL_CHIPS; chip++) {
        if (strcmp(name, chips[chip].name) == 0) {
            *counters = chips[chip].most;
            return chip;
        }
    }
    machine_fail("no chip is called %s", name);
}

uint32_t chip_quirk_named(const char *name)
{
    for (unsigned bit = 0; bit < LENGTH(quirk_names); bit++)
        if (strcmp(name, quirk_names[bit]) == 0)
            return BIT(bit);
    machine_fail("no quirk is called %s", name);
}
