/* The way from an operation to code of the user's. */
#ifndef CYCLET_CALL_OUT_H
#define CYCLET_CALL_OUT_H

/* Calls the function as the ABI wants it called. A site does less than that: on Cortex-M it leaves
 * the stack as it is, and on Arm it keeps its caller's values in floating-point and vector
 * registers. Those are saved here, unless they are known to hold nothing. */
void cyclet_call_out(void (*function)(const void *argument), const void *argument);

#endif
