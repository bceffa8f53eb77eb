/* Counts instructions without the help of cyclet. On the RTL boards it counts cycles. */
#ifndef METER_H
#define METER_H

#include <stdint.h>

#ifdef METER_COUNTER
#include <cyclet/counters.h>

static inline uint32_t meter(void)
{
    uintptr_t value = 0;

    cyclet_counters_peek(1U << METER_COUNTER, &value, 1);
    return (uint32_t)value;
}
#else
#include <model.h>

#define meter() ((uint32_t)model_total(MODEL_INSTRUCTIONS))
#endif

#endif
