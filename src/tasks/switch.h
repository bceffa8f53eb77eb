/* A task switch, as an operation of the gate. */
#ifndef CYCLET_SWITCH_H
#define CYCLET_SWITCH_H

#include "../gate/gate.h"

struct cyclet_named_task {
    const void *handle;
    const char *name;
};

/* Its argument is the struct cyclet_named_task that runs next. */
cyclet_operation cyclet_do_task_switch;

#endif
