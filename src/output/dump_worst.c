#include "dump_worst.h"

#include "../gate/ended.h"
#include "../results/worst.h"
#include "writer.h"

static void dump_worst_call(struct cyclet_feature *feature, struct cyclet_writer *out,
                            const struct cyclet_place *place)
{
    struct cyclet_worst_figures found;

    (void)feature;
    if (!cyclet_worst_of_node(&found, cyclet_session.snapshot))
        return;

    uint64_t hz = cyclet_elapsed_hz();
    cyclet_record(out, "worst,r=p,total=r,hz=R,misses=R,flags=U?,call=r,at=r,at_hz=U?,own=r",
                  cyclet_node_number(place->node), &found.worst.elapsed, &hz, &found.misses,
                  (unsigned)found.flags, found.worst.call != 0, &found.worst.call, &found.worst.at,
                  CYCLET_PORT_THREADS ? CYCLET_BILLION : 0, found.worst.own != CYCLET_COUNT_UNKNOWN,
                  &found.worst.own);
}

static const uint8_t worst_layout[] = CYCLET_LAYOUT(WORST);

static const struct cyclet_hooks worst_hooks = {
    .layout = worst_layout, .measured = cyclet_worst_consider, .dump_place = dump_worst_call};

bool cyclet_keep_worst_calls(void)
{
    if (cyclet_feature_find(&worst_hooks))
        return true;

    struct cyclet_worst_calls *state = cyclet_pool_keep(sizeof *state);
    if (state) {
        cyclet_tell_of_ends();
        state->slot = cyclet_clock_slot();
        CYCLET_STORE(cyclet_tree.keeps_worst, true);
        (void)cyclet_feature_add(&worst_hooks, &state->feature, 0);
    }
    return state;
}
