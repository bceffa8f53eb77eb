/* Each board's way from an interrupt to cyclet_sample. */
#ifndef WIRING_H
#define WIRING_H

#include <cyclet/sample.h>

/* "cycles" where a counter interrupts, and NULL where a timer does. */
extern const char *const wiring_event;

/* Lets the interrupt through, after cyclet_sample_start. */
void wiring_connect(uint32_t period);

/* How often the handler has run. */
extern volatile uint32_t wiring_interrupts;

#endif
