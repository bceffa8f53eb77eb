/* FreeRTOS: include this at the end of FreeRTOSConfig.h. The kernel then tells cyclet of every
 * switch and deletion, and its tick polls. See docs/rtos.md. */
#ifndef CYCLET_FREERTOS_H
#define CYCLET_FREERTOS_H

/* Some ports also read FreeRTOSConfig.h from assembly. */
#if !defined(__ASSEMBLER__) && !defined(__IASMARM__)

#include <cyclet/tasks.h>

#if defined(traceTASK_SWITCHED_IN) || defined(traceTASK_DELETE) || defined(traceTASK_INCREMENT_TICK)
#error "another tracer has these hooks: call cyclet from its macros, as this header does"
#endif

#ifndef INCLUDE_xTaskGetCurrentTaskHandle
#define INCLUDE_xTaskGetCurrentTaskHandle 1
#endif

#define traceTASK_SWITCHED_IN() cyclet_task_switch(xTaskGetCurrentTaskHandle(), pcTaskGetName(NULL))
#define traceTASK_DELETE(task) cyclet_task_exit(task)
#define traceTASK_INCREMENT_TICK(ticks) cyclet_poll()

/* traceISR_ENTER and traceISR_EXIT are left alone. portYIELD_FROM_ISR calls the second in handlers
 * that never called the first, so they do not come in pairs. */

#endif
#endif
