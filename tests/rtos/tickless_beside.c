/* The same replay, where another tracer has all the usual hooks. */
/* board: model-m7 */
#define traceTASK_SWITCHED_IN()
#define traceTASK_DELETE(task)
#define traceTASK_INCREMENT_TICK(ticks)
#define traceLOW_POWER_IDLE_BEGIN()
#define traceLOW_POWER_IDLE_END()
#define traceINCREASE_TICK_COUNT(ticks)

#include "tickless.c" /* NOLINT(bugprone-suspicious-include) */
