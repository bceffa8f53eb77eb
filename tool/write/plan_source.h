/* A plan as C source, for cyclet_start_plan. It compiles as C99 and as C++11. */
#ifndef TOOL_PLAN_SOURCE_H
#define TOOL_PLAN_SOURCE_H

#include <stdio.h>

#include "plan/plan.h"

/* Defines the constant `name`, which is an identifier. `list` is what the plan was made from. */
void plan_source(FILE *out, const struct cyclet_plan *plan, const char *cpu, const char *list,
                 const char *name);

#endif
