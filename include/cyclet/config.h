/* Build-time settings. Give the library and the application the same ones: with -D, or in a
 * header named by -DCYCLET_CONFIG_FILE='"name.h"'. Numbers are plain decimals. A difference in any
 * but CYCLET_ENABLED and CYCLET_ASSERTS fails to link. A port's own settings are in its folder. */
#ifndef CYCLET_CONFIG_H
#define CYCLET_CONFIG_H

#ifdef CYCLET_CONFIG_FILE
#include CYCLET_CONFIG_FILE
#endif

#if defined(__ZEPHYR__) && defined(CONFIG_CYCLET) && defined(CONFIG_SMP)
#include <cyclet_zephyr_cores.h>
#endif

/* 0 turns every marking macro into no code. The measured code still runs. */
#ifndef CYCLET_ENABLED
#define CYCLET_ENABLED 1
#endif

/* The most regions that one task, or one core's handlers, may have open at once. */
#ifndef CYCLET_MAX_DEPTH
#define CYCLET_MAX_DEPTH 64
#endif

/* The cores that measure. They must be alike. */
#ifndef CYCLET_CORES
#define CYCLET_CORES 1
#endif

/* 1 makes the library check its own invariants, and trap if one is broken. It is for work on cyclet
 * or on a port, and only the library needs it. */
#ifndef CYCLET_ASSERTS
#define CYCLET_ASSERTS 0
#endif

/* Define CYCLET_LOCK() and CYCLET_UNLOCK(key) to replace the port's interrupt mask. The first
 * gives a uintptr_t, which the second takes. They must nest, always run the same instructions,
 * and hold off every handler that calls cyclet. */
#if defined(CYCLET_LOCK) != defined(CYCLET_UNLOCK)
#error "define both CYCLET_LOCK and CYCLET_UNLOCK, or neither"
#endif

#endif
