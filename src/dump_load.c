/* Tasks and handlers. All goes through the session's hooks, so a program that has neither does not
 * link their code. */
#include "dump_writer.h"
#include "load.h"

struct listing {
    struct cyclet_writer *out;
    unsigned event;
};

static int put_load(void *user, const struct cyclet_load *load)
{
    const struct listing *listing = user;
    struct cyclet_writer *out = listing->out;

    cyclet_record(out, "load");
    cyclet_field(out, "e", listing->event);
    cyclet_field(out, "kind", load->kind);
    cyclet_field(out, "runs", load->runs);
    cyclet_field(out, "total", load->count);
    cyclet_field_if(out, "flags", load->flags);
    cyclet_field_text(out, "name", load->name);
    cyclet_record_end(out);
    return 0;
}

void cyclet_dump_load(struct cyclet_writer *out)
{
    const struct cyclet_plan *plan = &cyclet_session.plan;

    for (unsigned slot = 0; slot < plan->steady && CYCLET_GET(cyclet_session.walk_slot_load);
         slot++) {
        struct listing listing = {out, plan->passes->slots[slot].event};

        (void)cyclet_session.walk_slot_load(slot, CYCLET_SINCE_START, put_load, &listing);
    }
}

void cyclet_dump_elapsed(struct cyclet_writer *out, const struct cyclet_region *region, uint32_t id)
{
    struct cyclet_elapsed found;

    if (!CYCLET_GET(cyclet_session.region_elapsed))
        return;
    cyclet_session.region_elapsed(region, &found);

    int slot = cyclet_clock_slot();
    cyclet_record(out, "elapsed");
    cyclet_field(out, "r", id);
    cyclet_field(out, "interruptions", found.interruptions);
    if (slot >= 0) {
        cyclet_field(out, "e", cyclet_session.plan.passes->slots[slot].event);
        cyclet_field(out, "total", found.elapsed);
    }
    cyclet_field_if(out, "flags", found.flags);
    cyclet_record_end(out);
}
