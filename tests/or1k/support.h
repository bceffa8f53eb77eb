/* For the tests that run on mor1kx. */
#ifndef OR1K_SUPPORT_H
#define OR1K_SUPPORT_H

#include <mor1kx.h>

#define LOADS(count) __asm__ volatile(".rept " #count "\nl.lwz r11, 0(r1)\n.endr" : : : "r11")
#define STORES(count) __asm__ volatile(".rept " #count "\nl.sw -128(r1), r0\n.endr")

#endif
