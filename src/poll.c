/* Polling: through the careful gate, unless the port can skim. */
#include "gate.h"

void cyclet_poll_port(struct cyclet_call *call)
{
    cyclet_port_poll(&call->core->port);
}

#if CYCLET_SKIMS
CYCLET_ENTRY void cyclet_gate_poll(const char *name)
{
    uintptr_t key = CYCLET_LOCK();
    struct cyclet_core *core = cyclet_this_core();

    (void)name;
    if (!CYCLET_RARELY(!cyclet_port_skim(&core->port, core->mark, &core->skim_cost))) {
        CYCLET_UNLOCK(key);
        return;
    }
    CYCLET_UNLOCK(key);
    cyclet_careful(NULL, 0, cyclet_poll_port);
}
#else
CYCLET_CAREFUL_ENTRY(cyclet_gate_poll, cyclet_poll_port)
#endif

void(cyclet_poll)(void)
{
    cyclet_gate_poll("");
}
