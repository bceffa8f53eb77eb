/* Starting from a list. It is apart from start.c as it brings in the parser and all the names. */
#include "session.h"

int cyclet_start(const char *events, void *memory, size_t size)
{
    struct cyclet_session *session = &cyclet_session;
    struct cyclet_fault fault;

    if (!cyclet_start_begin(memory, size))
        return CYCLET_ERR_BUSY;
#if CYCLET_PORT_THREADS
    events = cyclet_port_list(&cyclet_this_core()->port, events);
#endif
    session->target.catalog = cyclet_port_catalog;
    session->rotation = &cyclet_rotation;
    session->find_event = cyclet_term_find;

    int error =
        cyclet_list_parse(&session->plan, &session->target, events, &session->pool.arena, &fault);
    if (!error)
        error = cyclet_plan_groups(&session->plan, &session->pool.arena, &fault);
    return cyclet_start_finish(error, &fault);
}
