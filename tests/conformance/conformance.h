/* The conformance suite: what every port must get right. docs/internals/porting.md says how to run
 * it.
 *
 *   -DMUST_COUNT=a,b     the portable events that the chip has to count
 *   -DROTATE=a,b         a list that needs several passes, if the chip can have any
 *   -DNOP_CYCLES=n       the cycles that 1000 nops take, where cycles must be counted
 *   -DTICK=n             by how many cycles one reading may be out; 0 if not given
 *   -DREFILLS=n          what 1000 nops may take beyond that, if the marks evict some of them
 *
 * tests/conformance/boards has those of this tree's boards. For your own hardware, build this
 * folder's C files and tests/support/check.c into firmware, with tests/support and
 * boards/lib/include on the include path, and define board_write. main returns 0 if all passed. Its
 * memory, about 0.5 MB in .noinit, is sized for the largest event table; -DMEMORY=32768 suits a
 * small one. */
#ifndef CONFORMANCE_H
#define CONFORMANCE_H

#include <cyclet/detail/kernels.h>

#include "check.h"

#ifndef MUST_COUNT
#error "say what the chip has to count, as in -DMUST_COUNT=cycles,instructions"
#endif

#ifndef NOP_CYCLES
#define NOP_CYCLES 0
#endif
#ifndef TICK
#define TICK 0
#endif
#ifndef REFILLS
#define REFILLS 0
#endif

#define TEXT_(...) #__VA_ARGS__
#define TEXT(...) TEXT_(__VA_ARGS__)
#define LENGTH(array) (sizeof(array) / sizeof *(array))

/* Keeps a function's sites in a straight line, apart from the loop that calls it. */
#define APART __attribute__((noinline))

/* cyclet_start, in the suite's memory. */
int start(const char *events);

/* Whether MUST_COUNT has the event. */
bool is_required(const char *event);

/* Whether the chip counts the event, with no caveat or because it must. It starts afresh. */
bool is_offered(const char *event);

void run_counts(void);
void run_cycles(void);
void run_keep(void);
void run_tables(void);

#endif
