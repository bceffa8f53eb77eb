#include "cyclet_events.h"

#define TEN_WORDS 32, 32, 32, 32, 32, 32, 32, 32, 32, 32
static const uint8_t widths[31] = {32, TEN_WORDS, TEN_WORDS, TEN_WORDS};

#define ALL_COUNTERS ((UINT32_C(2) << CYCLET_CORTEX_A_EVENT_COUNTERS) - 1)
#define UNIT .counters = ALL_COUNTERS, .widths = widths, .raw_counters = CYCLET_CORTEX_A_ANY

/* A list may use the M profile's names, as CMSIS has them. 0x39 counts less here than its name says
 * there. */
static int parse_m_name(const char *name, size_t length, struct cyclet_row *row)
{
    static const struct {
        char name[18];
        uint8_t code, trust;
    } names[] = {{"L1D_CACHE_MISS_RD", 0x39, CYCLET_TRUST_DOUBTFUL},
                 {"OP_COMPLETE", 0x3a, CYCLET_TRUST_SOUND},
                 {"STALL_OP_BACKEND", 0x3d, CYCLET_TRUST_SOUND},
                 {"STALL_OP_FRONTEND", 0x3e, CYCLET_TRUST_SOUND},
                 {"STALL_OP", 0x3f, CYCLET_TRUST_SOUND}};

    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *known = names[i].name;
        size_t same = 0;

        for (; same < length && known[same]; same++)
            if (known[same] != (name[same] == '-'   ? '_'
                                : name[same] >= 'a' ? name[same] - ('a' - 'A')
                                                    : name[same]))
                break;
        if (same == length && !known[same]) {
            row->code = names[i].code;
            row->counters = CYCLET_CORTEX_A_ANY;
            row->trust = names[i].trust;
            return 1;
        }
    }
    return 0;
}

CYCLET_DEFINE_CPU(cortex_a, CORTEX_A, CYCLET_CORTEX_A_TABLE, .name = "cortex-a", UNIT,
                  .raw_bits = 0xffff, .filtered = ALL_COUNTERS,
                  .modes = CYCLET_USER | CYCLET_KERNEL | CYCLET_HYPERVISOR);
CYCLET_DEFINE_WORDS(cortex_a, CORTEX_A, CYCLET_CORTEX_A_TABLE,
                    "Cortex-A and R, in AArch32 or AArch64; run on an emulator",
                    .defaults = "cycles,instructions,cpi,l1d-miss-rate", .parse = parse_m_name);

/* The A9 runs no AArch64 code. */
#if !defined(__aarch64__) || defined(CYCLET_DESCRIBE)
CYCLET_DEFINE_CPU(cortex_a9, CORTEX_A9, CYCLET_CORTEX_A9_TABLE, .name = "cortex-a9", UNIT,
                  .raw_bits = 0xff);
CYCLET_DEFINE_WORDS(cortex_a9, CORTEX_A9, CYCLET_CORTEX_A9_TABLE,
                    "Cortex-A9; only its detection has run, on an emulator",
                    .defaults = "cycles,instructions,cpi,l1d-miss-rate");
#define A9_WORDS &cyclet_words_cortex_a9,
#else
#define A9_WORDS
#endif

const struct cyclet_words *const cyclet_port_catalog[] = {&cyclet_words_cortex_a, A9_WORDS NULL};
