/* The results as checksummed lines, for `cyclet report`. docs/reference/dump-format.md specifies
 * them. */
#ifndef CYCLET_DUMP_H
#define CYCLET_DUMP_H

#include <cyclet/cyclet.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each call of the sink is one whole line of printable ASCII: at most 120 bytes, the last a line
 * feed. Other contexts may go on measuring. After a failed start the dump says why, and the call
 * returns CYCLET_ERR_NOT_STARTED. */
int cyclet_dump(cyclet_sink sink, void *user);

/* The same into a buffer, for a debugger to save. The rest of the buffer is zeroed, so nothing is
 * left of an earlier dump. CYCLET_ERR_MEMORY if it is too small: it then holds a partial dump. */
int cyclet_dump_to_ram(void *buffer, size_t size);

/* Names the build in dumps, before or after a start: a version or a commit, say. The text must
 * last. NULL withdraws it. */
void cyclet_set_label(const char *label);

#ifdef __cplusplus
}
#endif

#endif
