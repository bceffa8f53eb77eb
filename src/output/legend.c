#include "legend.h"

#include <cyclet/detail/flag_words.h>

#include "../gate/review.h"
#include "../results/results.h"

#define FLAG_ENTRY(constant, letter, name, what, remedy, more) letter what ": " remedy "\0"

static const char legend[] = CYCLET_FLAG_WORDS(FLAG_ENTRY);

/* The words of a cause that this port cannot raise are left out of the image. It takes a witness to
 * find fault with SysTick, and two clocks to disagree. */
#define SYSTICK_CAUSES \
    (CYCLET_CAUSE_UNPOLLED_TICK | CYCLET_CAUSE_LATE_TICK | CYCLET_CAUSE_UNPOLLED_PERIOD | \
     CYCLET_CAUSE_NEW_RELOAD)
#define NEVER_RAISED \
    ((CYCLET_PORT_WITNESSED ? 0 : SYSTICK_CAUSES) | \
     ((CYCLET_PORT_WITNESSED) & ((CYCLET_PORT_WITNESSED)-1) ? 0 : CYCLET_CAUSE_CLOCKS_DISAGREE))
#define CAUSE_ENTRY(name, bit, flag, what, remedy) \
    {CYCLET_CAUSE_##name, \
     NEVER_RAISED >> (CYCLET_CAUSE_SHIFT + (bit)) & 1 ? NULL : what ": " remedy},

static const struct {
    uint32_t cause; /* with its flag */
    const char *advice;
} causes[] = {CYCLET_CAUSES(CAUSE_ENTRY)};

void cyclet_put_flags(struct cyclet_printer *printer, struct cyclet_line *text, uint32_t flags)
{
    if (!flags)
        return;
    printer->flags_shown |= flags;
    cyclet_put_char(text, '(');
    for (const char *entry = legend; *entry; entry = cyclet_skip_strings(entry, 1), flags >>= 1)
        if (flags & 1)
            cyclet_put_char(text, *entry);
    cyclet_put(text, ") ");
}

/* An event is itself flagged as wrapped for as long as SysTick's handler has not been seen to poll.
 */
static uint32_t causes_seen(void)
{
    uint32_t seen = CYCLET_LOAD(cyclet_causes);

    for (unsigned i = 0; CYCLET_PORT_WITNESSED && i < cyclet_plan.event_count; i++)
        if (cyclet_plan.events[i].flags & CYCLET_FLAG_WRAPPED)
            seen |= CYCLET_CAUSE_UNPOLLED_TICK & CYCLET_ALL_CAUSES;
    return seen;
}

static void put_advice(struct cyclet_printer *printer, uint32_t flag, const char *advice)
{
    cyclet_put_flags(printer, &printer->line, flag);
    cyclet_put_words(&printer->line, advice);
    cyclet_line_end(&printer->line);
}

void cyclet_put_legend(struct cyclet_printer *printer)
{
    uint32_t seen = causes_seen();
    uint32_t flag = 1;

    for (const char *entry = legend; *entry; entry = cyclet_skip_strings(entry, 1), flag <<= 1) {
        bool explained = false;

        if (!(printer->flags_shown & flag))
            continue;
        for (size_t i = 0; i < sizeof causes / sizeof *causes; i++) {
            if (causes[i].advice && !(causes[i].cause & ~(seen | flag))) {
                put_advice(printer, flag, causes[i].advice);
                explained = true;
            }
        }
        if (!explained)
            put_advice(printer, flag, entry + 1);
    }
}
