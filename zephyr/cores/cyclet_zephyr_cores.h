/* Makes the ports number the cores as the kernel does, from 0 and with no gaps. The hardware's own
 * numbers may do neither. cyclet/config.h includes this. */
#ifndef CYCLET_ZEPHYR_CORES_H
#define CYCLET_ZEPHYR_CORES_H

#ifdef __cplusplus
extern "C" {
#endif

unsigned cyclet_zephyr_core(void);

#ifdef __cplusplus
}
#endif

#define CYCLET_CORES CONFIG_MP_MAX_NUM_CPUS
#define CYCLET_CORTEX_A_CORE() cyclet_zephyr_core()
#define CYCLET_CORTEX_M_CORE() cyclet_zephyr_core()
#define CYCLET_RISCV_CORE_NUMBER() cyclet_zephyr_core()

#endif
