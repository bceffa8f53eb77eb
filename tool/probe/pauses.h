/* The halts of a target whose counters may run on meanwhile. They stay in its figures, and nothing
 * may be written to it. So they are kept for the next run of the tool, in a file for each server in
 * the user's cache folder. */
#ifndef TOOL_PAUSES_H
#define TOOL_PAUSES_H

#include "probe/firmware.h"

struct pauses {
    GHashTable *regions; /* the addresses of the nodes that were open in one */
    bool any;
    uint32_t stamp; /* how many calls had ended by the last, modulo 2^32 */
};

/* Adds those that were kept for this server, if it had this firmware. */
void pauses_recall(struct pauses *pauses, const char *server, const struct firmware *firmware);

bool pauses_keep(const struct pauses *pauses, const char *server, const struct firmware *firmware,
                 GError **error);

#endif
