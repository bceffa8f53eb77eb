/* As FreeRTOS.h does after FreeRTOSConfig.h: the hooks that nobody has defined do nothing. */
#ifndef traceSTARTING_SCHEDULER
#define traceSTARTING_SCHEDULER(idle_tasks)
#endif
#ifndef traceRETURN_vTaskSwitchContext
#define traceRETURN_vTaskSwitchContext()
#endif
#ifndef traceENTER_xTaskIncrementTick
#define traceENTER_xTaskIncrementTick()
#endif
#ifndef traceRETURN_vTaskStepTick
#define traceRETURN_vTaskStepTick()
#endif
#ifndef traceENTER_xTaskResumeAll
#define traceENTER_xTaskResumeAll()
#endif
#ifndef configPRE_SUPPRESS_TICKS_AND_SLEEP_PROCESSING
#define configPRE_SUPPRESS_TICKS_AND_SLEEP_PROCESSING(ticks)
#endif
