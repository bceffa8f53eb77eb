/* Follows control from block to block: calls, returns, exceptions and task switches. */
#ifndef TOOL_FLOW_H
#define TOOL_FLOW_H

#include "plugin/blocks.h"

void flow_begin(enum isa isa, struct block *first);

/* `from` has run `done` of its instructions, and `to` is next. Returns why the run must end, or
 * ENDING_NOT_BEGUN. A step that will never change a call is added to `from->plain`, and need not
 * come here again. */
enum ending flow_step(struct block *from, unsigned done, struct block *to);

#endif
