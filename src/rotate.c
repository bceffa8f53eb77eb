/* Passes: choosing one for a call, and putting it on the counters. */
#include "gate.h"

/* The counters on which both passes have the same event. */
static uint32_t in_common(const struct cyclet_pass *a, const struct cyclet_pass *b)
{
    uint32_t set = 0;

    for (unsigned i = 0; i < a->width; i++) {
        int at = cyclet_pass_find(b, a->slots[i].event);

        if (at >= 0 && b->slots[at].counter == a->slots[i].counter)
            set |= UINT32_C(1) << a->slots[i].counter;
    }
    return set;
}

static void change(struct cyclet_core *core, const struct cyclet_pass *pass)
{
    const struct cyclet_pass *old = core->pass;

    if (pass == old || !cyclet_measuring(core))
        return; /* the second: stopped, while this task was in a gate */

    uint32_t kept = in_common(old, pass);
    if (core->traffic) {
        (void)cyclet_read_first(core);
        CYCLET_GET(cyclet_session.counters_read)(core, 0);
    }
    cyclet_pass_load(core, pass, kept);
    if (core->traffic) {
        (void)cyclet_read_first(core);
        CYCLET_GET(cyclet_session.counters_read)(core, ~kept);
    }
}

/* Drawing at random from the passes that the region has had least is the same as dealing from a
 * deck that is reshuffled when it runs out, and needs no deck. In a fixed order, work that peaks
 * every so many calls would always land on the same events. */
static const struct cyclet_pass *draw(const struct cyclet_node *node, uint32_t *random)
{
    const struct cyclet_plan *plan = &cyclet_session.plan;
    const struct cyclet_pass *drawn = CYCLET_GET(cyclet_session.fixed_pass);
    bool stale = CYCLET_GET(node->care) & CYCLET_CARE_STALE;
    uint64_t least = UINT64_MAX;
    uint32_t best = 0;

    if (drawn)
        return drawn;
    for (const struct cyclet_pass *pass = plan->passes; pass < plan->passes + plan->pass_count;
         pass++) {
        uint64_t calls = stale ? 0 : cyclet_tally_at(node, pass->offset)->calls;
        uint32_t lot = *random; /* Marsaglia's xorshift32 */

        lot ^= lot << 13;
        lot ^= lot >> 17;
        *random = lot ^= lot << 5;
        if (calls < least || (calls == least && lot > best)) {
            least = calls;
            best = lot;
            drawn = pass;
        }
    }
    return drawn;
}

const struct cyclet_rotation cyclet_rotation = {change, draw};

int cyclet_set_pass(int pass)
{
    if (!cyclet_session.started)
        return CYCLET_ERR_NOT_STARTED;
    if (pass < CYCLET_ANY_PASS || pass >= cyclet_session.plan.pass_count)
        return CYCLET_ERR_ARGUMENT;
    CYCLET_PUT(cyclet_session.fixed_pass, pass < 0 ? NULL : &cyclet_session.plan.passes[pass]);
    return 0;
}
