/* FreeRTOS: include this at the end of FreeRTOSConfig.h, after any other tracer's header. The
 * kernel then tells cyclet of every switch, deletion, tick and sleep. See docs/freertos.md. */
#ifndef CYCLET_FREERTOS_H
#define CYCLET_FREERTOS_H

/* Some ports also read FreeRTOSConfig.h from assembly. */
#if !defined(__ASSEMBLER__) && !defined(__IASMARM__)

#include <cyclet/kernel.h>

#ifndef INCLUDE_xTaskGetCurrentTaskHandle
#define INCLUDE_xTaskGetCurrentTaskHandle 1
#endif

/* ---- What cyclet does in each hook. These expand in tasks.c, and use its variables. ---- */

#ifdef configSYSTICK_CLOCK_HZ
#define CYCLET_FREERTOS_TIMER_HZ_ ((uint32_t)(configSYSTICK_CLOCK_HZ))
#define CYCLET_FREERTOS_CORE_HZ_ ((uint32_t)(configCPU_CLOCK_HZ))
#elif defined(configCPU_CLOCK_HZ)
#define CYCLET_FREERTOS_TIMER_HZ_ ((uint32_t)(configCPU_CLOCK_HZ))
#define CYCLET_FREERTOS_CORE_HZ_ CYCLET_FREERTOS_TIMER_HZ_
#else
#define CYCLET_FREERTOS_TIMER_HZ_ 0U
#define CYCLET_FREERTOS_CORE_HZ_ 0U
#endif

#define CYCLET_FREERTOS_PERIOD_ (CYCLET_FREERTOS_TIMER_HZ_ / (uint32_t)(configTICK_RATE_HZ))

/* The first switch comes just before the port starts its tick. */
#define CYCLET_FREERTOS_SWITCHED_IN() \
    do { \
        if (cyclet_kernel_switch(xTaskGetCurrentTaskHandle(), pcTaskGetName(NULL))) \
            cyclet_tick_restarts(CYCLET_FREERTOS_PERIOD_); \
    } while (0)

/* task.h comes after this header, so the kernel's version is known only where a hook expands. There
 * CYCLET_FREERTOS_BY_VERSION_(X_, other) is the second item of X_major_minor if such a macro
 * exists, and else `other`. */
#define CYCLET_FREERTOS_SECOND_(first, second, ...) second
#define CYCLET_FREERTOS_PICK_(...) CYCLET_FREERTOS_SECOND_(__VA_ARGS__)
#define CYCLET_FREERTOS_BY_VERSION_(prefix, other) \
    CYCLET_FREERTOS_PICK_(CYCLET_JOIN_(CYCLET_JOIN_(prefix, tskKERNEL_VERSION_MAJOR), \
                                       CYCLET_JOIN_(_, tskKERNEL_VERSION_MINOR)), \
                          other, ~)

/* Ticks that come while the scheduler is suspended wait in a variable that was renamed in 10.3. */
#define CYCLET_FREERTOS_PENDED_9_0 ~, uxPendedTicks
#define CYCLET_FREERTOS_PENDED_10_0 ~, uxPendedTicks
#define CYCLET_FREERTOS_PENDED_10_1 ~, uxPendedTicks
#define CYCLET_FREERTOS_PENDED_10_2 ~, uxPendedTicks
#define CYCLET_FREERTOS_TICKS_ \
    ((uint32_t)(xTickCount + CYCLET_FREERTOS_BY_VERSION_(CYCLET_FREERTOS_PENDED_, xPendedTicks)))

#define CYCLET_FREERTOS_MASKED_(call) \
    do { \
        UBaseType_t cyclet_mask_ = (UBaseType_t)portSET_INTERRUPT_MASK_FROM_ISR(); \
        call; \
        portCLEAR_INTERRUPT_MASK_FROM_ISR(cyclet_mask_); \
        (void)cyclet_mask_; \
    } while (0)

#define CYCLET_FREERTOS_SLEEP_BEGIN() \
    do { \
        const struct cyclet_tick cyclet_tick_ = { \
            CYCLET_FREERTOS_PERIOD_, CYCLET_FREERTOS_TIMER_HZ_, CYCLET_FREERTOS_CORE_HZ_, \
            (uint32_t)portMAX_DELAY}; \
        CYCLET_FREERTOS_MASKED_(cyclet_sleep_begin(&cyclet_tick_, CYCLET_FREERTOS_TICKS_)); \
    } while (0)
#define CYCLET_FREERTOS_TICKS_STEPPED() \
    CYCLET_FREERTOS_MASKED_(cyclet_sleep_update(CYCLET_FREERTOS_TICKS_))
#define CYCLET_FREERTOS_SLEEP_END() \
    CYCLET_FREERTOS_MASKED_(cyclet_sleep_end(CYCLET_FREERTOS_TICKS_))

/* ---- The hooks ----
 *
 * Where another tracer has the usual one, a spare one takes its place. With
 * CYCLET_FREERTOS_OWN_HOOKS, none is defined, and the application's own call the macros above.
 *
 * traceISR_ENTER and traceISR_EXIT are left alone. portYIELD_FROM_ISR calls the second in handlers
 * that never called the first, so they do not come in pairs. */
#ifndef CYCLET_FREERTOS_OWN_HOOKS

#ifndef traceTASK_SWITCHED_IN
#define traceTASK_SWITCHED_IN() CYCLET_FREERTOS_SWITCHED_IN()
#elif !defined(traceRETURN_vTaskSwitchContext)
#define CYCLET_FREERTOS_NEEDS_11_
#define traceRETURN_vTaskSwitchContext() \
    (void)cyclet_kernel_switch(xTaskGetCurrentTaskHandle(), pcTaskGetName(NULL))
#ifndef traceSTARTING_SCHEDULER
#define traceSTARTING_SCHEDULER(idle_tasks) CYCLET_FREERTOS_SWITCHED_IN()
#endif
#else
#define CYCLET_FREERTOS_NO_ROOM_
#endif

#ifndef traceTASK_DELETE
#define traceTASK_DELETE(task) cyclet_task_exit(task)
#elif !defined(portCLEAN_UP_TCB)
#define portCLEAN_UP_TCB(task) cyclet_task_exit(task)
#else
#define CYCLET_FREERTOS_NO_ROOM_
#endif

#ifndef traceTASK_INCREMENT_TICK
#define traceTASK_INCREMENT_TICK(ticks) cyclet_poll()
#elif !defined(traceENTER_xTaskIncrementTick)
#define CYCLET_FREERTOS_NEEDS_11_
#define traceENTER_xTaskIncrementTick() cyclet_poll()
#else
#define CYCLET_FREERTOS_NO_ROOM_
#endif

#if !defined(configUSE_TICKLESS_IDLE) || configUSE_TICKLESS_IDLE == 0
/* The kernel never sleeps. */
#elif !defined(traceLOW_POWER_IDLE_BEGIN) && !defined(traceLOW_POWER_IDLE_END) && \
    !defined(traceINCREASE_TICK_COUNT)
#define traceLOW_POWER_IDLE_BEGIN() CYCLET_FREERTOS_SLEEP_BEGIN()
#define traceINCREASE_TICK_COUNT(ticks) CYCLET_FREERTOS_TICKS_STEPPED()
#define traceLOW_POWER_IDLE_END() CYCLET_FREERTOS_SLEEP_END()
#elif !defined(configPRE_SUPPRESS_TICKS_AND_SLEEP_PROCESSING) && \
    !defined(traceRETURN_vTaskStepTick) && !defined(traceENTER_xTaskResumeAll)
#define CYCLET_FREERTOS_NEEDS_11_
#define configPRE_SUPPRESS_TICKS_AND_SLEEP_PROCESSING(ticks) CYCLET_FREERTOS_SLEEP_BEGIN()
#define traceRETURN_vTaskStepTick() CYCLET_FREERTOS_TICKS_STEPPED()
#define traceENTER_xTaskResumeAll() CYCLET_FREERTOS_SLEEP_END()
#else
#define CYCLET_FREERTOS_NO_ROOM_
#endif

#ifdef CYCLET_FREERTOS_NO_ROOM_
#error "other code has cyclet's hooks and the spare ones: define CYCLET_FREERTOS_OWN_HOOKS"
#endif

/* An older kernel would pass over the spare hooks in silence. Every version expands this marker in
 * tasks.c, so it can stop the build. */
#if defined(CYCLET_FREERTOS_NEEDS_11_) && !defined(mtCOVERAGE_TEST_MARKER)
#define CYCLET_FREERTOS_OLD_9 ~, before_FreeRTOS_11_define_CYCLET_FREERTOS_OWN_HOOKS
#define CYCLET_FREERTOS_OLD_10 CYCLET_FREERTOS_OLD_9
#define mtCOVERAGE_TEST_MARKER() \
    (void)CYCLET_FREERTOS_PICK_(CYCLET_JOIN_(CYCLET_FREERTOS_OLD_, tskKERNEL_VERSION_MAJOR), 0, ~)
#endif

#endif /* CYCLET_FREERTOS_OWN_HOOKS */
#endif
#endif
