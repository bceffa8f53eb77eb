/* The way from an operation to code of the user's. */
#ifndef CYCLET_CALL_OUT_H
#define CYCLET_CALL_OUT_H

#include <stdbool.h>
#include <stdint.h>

/* Calls the function as the ABI wants it called. A site does less than that: on Cortex-M it leaves
 * the stack as it is, and on Arm it keeps its caller's values in floating-point and vector
 * registers. Those are saved here, unless they are known to hold nothing. */
void cyclet_call_out(void (*function)(const void *argument), const void *argument);

/* The same, and quicker, for a timer's function. It also says whether registers were saved. */
uint32_t cyclet_call_out_to_read(uint32_t (*read)(void), bool *saved);

#endif
