/* Stands in for a chip vendor's header: the registers that the docs' fragments touch. Fragments are
 * only compiled, so these have types and no addresses. */
#ifndef DEVICE_H
#define DEVICE_H

#include <stdint.h>

/* CMSIS. NOLINTBEGIN(bugprone-reserved-identifier) */
uint32_t __get_BASEPRI(void);
void __set_BASEPRI(uint32_t priority);
void __set_BASEPRI_MAX(uint32_t priority);
void __ISB(void);
/* NOLINTEND(bugprone-reserved-identifier) */
extern struct debug_control {
    volatile uint32_t DEMCR;
} *const DCB;
extern const uint32_t DCB_DEMCR_MON_EN_Msk;

/* A GIC. */
extern volatile uint32_t GICC_IAR, GICC_EOIR;
extern const uint32_t PMU_IRQ;

#ifdef __or1k__
#include <mor1kx.h>
#endif

#endif
