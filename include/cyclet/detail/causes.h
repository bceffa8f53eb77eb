/* Why a counter's count was flagged. Ports name a cause beside the flag, a dump lists the causes
 * that there have been, and reports turn each into advice. */
#ifndef CYCLET_CAUSES_H
#define CYCLET_CAUSES_H

#include <cyclet/cyclet.h>

/* X(constant, bit, flag, what happened, what to do). A dump holds the bits, so they never change.
 * Firmware that prints holds the words, so they are few. */
#define CYCLET_CAUSES(X) \
    X(UNPOLLED_TICK, 0, WRAPPED, "SysTick's handler does not call cyclet_poll", \
      "call it on every tick") \
    X(LATE_TICK, 1, WRAPPED, "a tick was held off too long", "use cyclet_use_timer") \
    X(UNPOLLED_PERIOD, 2, WRAPPED, "SysTick rolled over unseen", \
      "call cyclet_poll in each period") \
    X(NEW_RELOAD, 3, STOPPED, "SysTick was set anew, as in tickless idle", "use cyclet_use_timer") \
    X(CLOCKS_DISAGREE, 4, STOPPED, "the cycle counter slept, was written or wrapped", \
      "use cyclet_use_timer") \
    X(WENT_BACK, 5, STOPPED, "a counter went back", \
      "do not write it, and call cyclet_poll more often") \
    X(TIMER_LAPPED, 6, WRAPPED, "the timer wrapped unseen", "call cyclet_poll more often") \
    X(TIMER_STOOD, 7, STOPPED, "the timer stood still", "keep it running") \
    X(TIMER_LEFT_CLOCK, 8, STOPPED, "the clock changed under the timer", "start again") \
    X(BEHIND_TIMER, 9, WRAPPED, "SysTick fell behind the timer", "use the timer's figures")

/* A cause is its bit moved up by this, so that it fits in one word with the flags. */
#define CYCLET_CAUSE_SHIFT 16

#define CYCLET_CAUSE_CONSTANT_(name, bit, flag, what, remedy) \
    CYCLET_CAUSE_##name = 1 << (CYCLET_CAUSE_SHIFT + (bit)) | CYCLET_FLAG_##flag,

/* Each includes its flag. */
enum cyclet_cause {
    CYCLET_CAUSES(CYCLET_CAUSE_CONSTANT_) CYCLET_ALL_CAUSES = 0xfff << CYCLET_CAUSE_SHIFT
};

#endif
