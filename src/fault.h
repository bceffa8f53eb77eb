#ifndef CYCLET_FAULT_H
#define CYCLET_FAULT_H

#include "line.h"
#include "plan.h"

/* Such as "unknown event 'cylces'". */
void cyclet_put_fault(struct cyclet_line *line, const struct cyclet_fault *fault);

#endif
