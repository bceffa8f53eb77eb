/* For ports whose counter numbers are part of the instruction. */
#ifndef CYCLET_EACH_H
#define CYCLET_EACH_H

/* clang-format off */

/* Runs STEP(n), with n a constant, for each counter of the set, and gives up past the last one. With
 * a constant set it folds to a straight line; with any one set it runs the same instructions. */
#define CYCLET_EACH_COUNTER(set, STEP) \
    do { \
        const uint32_t cyclet_set_ = (set); \
        CYCLET_IF_IN_(0, STEP) CYCLET_IF_IN_(1, STEP) \
        CYCLET_FOUR_(2, 3, 4, 5, STEP) CYCLET_FOUR_(6, 7, 8, 9, STEP) \
        CYCLET_FOUR_(10, 11, 12, 13, STEP) CYCLET_FOUR_(14, 15, 16, 17, STEP) \
        CYCLET_FOUR_(18, 19, 20, 21, STEP) CYCLET_FOUR_(22, 23, 24, 25, STEP) \
        CYCLET_FOUR_(26, 27, 28, 29, STEP) CYCLET_IF_IN_(30, STEP) CYCLET_IF_IN_(31, STEP) \
    } while (0)

#define CYCLET_IF_IN_(n, STEP) \
    if (n < CYCLET_PORT_COUNTERS && (cyclet_set_ >> n & 1)) { \
        STEP((n < CYCLET_PORT_COUNTERS ? n : 0)); \
    }
#define CYCLET_FOUR_(a, b, c, d, STEP) \
    if (a >= CYCLET_PORT_COUNTERS || !(cyclet_set_ >> a)) \
        break; \
    CYCLET_IF_IN_(a, STEP) CYCLET_IF_IN_(b, STEP) CYCLET_IF_IN_(c, STEP) CYCLET_IF_IN_(d, STEP)

/* clang-format on */

#endif
