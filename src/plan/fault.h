/* A fault in words. The host tool says the same. */
#ifndef CYCLET_FAULT_H
#define CYCLET_FAULT_H

#include "plan.h"

/* Such as "unknown event 'cylces'". */
void cyclet_append_fault(struct cyclet_buffer *out, const struct cyclet_fault *fault);

#endif
