/* The calls that boards/lib/semihosting.c makes. */
#ifndef SEMIHOSTING_H
#define SEMIHOSTING_H

#include <stdint.h>

uint32_t semihosting_call(uint32_t operation, uint32_t arguments);

#endif
