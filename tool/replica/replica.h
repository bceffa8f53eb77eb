/* From a target's memory to a dump.
 *
 * The tool has a copy of the library, compiled for the host. The target's records are checked and
 * copied into that, and its own cyclet_dump then writes them. So whatever a dump derives is derived
 * by the same code, whoever writes it. There can be one replica at a time. */
#ifndef TOOL_REPLICA_H
#define TOOL_REPLICA_H

#include "probe/memory.h"
#include "probe/pauses.h"

/* What may go on counting while the target is halted. */
enum in_halt {
    NOTHING_RUNS,
    TIMER_RUNS,
    COUNTERS_RUN
};

struct replica_request {
    const struct firmware *firmware;
    struct memory *memory;
    enum in_halt in_halt;
    bool patient;                /* it can be halted again, so FAILURE_MID_MARK will do */
    const struct pauses *pauses; /* earlier ones, to flag */
};

struct replica;

/* The struct range of each of the library's variables that a replica is made from. */
GArray *replica_variables(const struct firmware *firmware);

struct replica *replica_load(const struct replica_request *request, GError **error);
void replica_free(struct replica *replica);

/* Whether some figure is flagged as torn. */
bool replica_is_torn(const struct replica *replica);

/* Forgets the pauses if the target has been reset since, and adds this read's if that may have
 * counted. Returns whether they have changed. */
bool replica_update_pauses(const struct replica *replica, struct pauses *pauses);

/* The dump's text; or NULL, past a limit. */
GString *replica_dump(struct replica *replica, GError **error);

#endif
