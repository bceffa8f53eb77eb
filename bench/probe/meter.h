/* Counts instructions without the help of cyclet. On the RTL boards it counts cycles.
 */
#ifndef METER_H
#define METER_H

#include <stdint.h>

/* A step of the meter is METER_HALVES / 2 instructions. */
#define METER_HALVES 2

#if defined(MODEL_METER)
#include "model.h"
#define meter() ((uint32_t)model_total(MODEL_INSTRUCTIONS))
#elif defined(BOARD_QEMU_M0) || defined(BOARD_QEMU_M3)
/* Under -icount an instruction is a nanosecond, and SysTick runs at 16 or 25 MHz, downwards. */
#undef METER_HALVES
#ifdef BOARD_QEMU_M0
#define METER_HALVES 125
#else
#define METER_HALVES 80
#endif
#define meter() (0 - *(volatile uint32_t *)0xe000e018)
#else
#define meter() ((uint32_t)cyclet_port_peek(METER_COUNTER))
#endif

#endif
