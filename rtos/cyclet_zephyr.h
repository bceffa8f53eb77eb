/* Zephyr: what the module has for an application. CONFIG_CYCLET=y compiles it, with the kernel's
 * hooks. See docs/zephyr.md. */
#ifndef CYCLET_ZEPHYR_H
#define CYCLET_ZEPHYR_H

#include <cyclet/tasks.h>

#ifndef CONFIG_CYCLET
#error "add cyclet to Zephyr as a module, and set CONFIG_CYCLET=y"
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* cyclet_start with CONFIG_CYCLET_EVENTS, in CONFIG_CYCLET_MEMORY_SIZE bytes of the module's. */
int cyclet_zephyr_start(void);

/* A sink that writes to the console, and takes far less stack than printk. */
void cyclet_zephyr_console(void *unused, const char *text, size_t length);

#ifdef __cplusplus
}
#endif

#endif
