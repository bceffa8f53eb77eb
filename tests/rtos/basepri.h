/* A configuration header that replaces the lock: priorities above 0x40 are never held off. */
#ifndef BASEPRI_H
#define BASEPRI_H

#include <stdint.h>

#define CEILING 0x40

static inline __attribute__((always_inline)) uintptr_t basepri_raise(void)
{
    uintptr_t old;

    __asm__ volatile("mrs %0, basepri\nmsr basepri_max, %1\nisb"
                     : "=&r"(old)
                     : "r"(CEILING)
                     : "memory");
    return old;
}

#define CYCLET_LOCK() basepri_raise()
#define CYCLET_UNLOCK(key) __asm__ volatile("msr basepri, %0" : : "r"(key) : "memory")

#endif
