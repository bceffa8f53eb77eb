/* For applications on the PlayStation 2's Emotion Engine. */
#ifndef CYCLET_EE_H
#define CYCLET_EE_H

#ifdef __cplusplus
extern "C" {
#endif

/* Call it from the handler of the level-2 counter exception, which then returns with eret. It moves
 * bit 31 of each counter into a software total, so that no polling is needed. That exception cannot
 * be masked, so this is the only cyclet call that its handler may make. */
void cyclet_ee_overflow(void);

#ifdef __cplusplus
}
#endif

#endif
