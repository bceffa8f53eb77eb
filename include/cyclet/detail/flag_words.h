/* What each flag means and what to do about it, for cyclet_print and for the tool. causes.h has the
 * more exact words for some. */
#ifndef CYCLET_FLAG_WORDS_H
#define CYCLET_FLAG_WORDS_H

/* X(constant, letter, name, what happened, what to do, more), in the order of the flags' bits.
 * Firmware that prints holds the letter and the two short texts. Only the tool has the rest. */
#define CYCLET_FLAG_WORDS(X) \
    X(NOT_SAMPLED, "n", "not-sampled", "no samples", "make more calls, or pin the event with :D", \
      "The event was on a counter for no whole call.") \
    X(UNAVAILABLE, "u", "unavailable", "not available, or divides by 0", "see `cyclet list`", \
      "A note gives the reason where this CPU cannot count an event.") \
    X(DOUBTFUL, "d", "doubtful", "doubtful event, or a rate over 100%", "see `cyclet list`", \
      "A note gives the caveat of an event that misleads on this CPU.") \
    X(WRAPPED, "w", "wrapped", "a counter may have wrapped unseen", "call cyclet_poll more often", \
      "The figure may be too low.") \
    X(STOPPED, "s", "stopped", "a counter stood still or was changed", "leave it to cyclet", \
      "Sleep, a debugger or other code that uses the counter can do that.") \
    X(PARTIAL, "p", "partial", "part of a call was not counted", "pin the event with :D", \
      "The event was off its counter. On Linux, a signal handler that interrupts a mark also " \
      "has its own marks skipped; block the signal around marks to avoid that.") \
    X(UNBALANCED, "b", "unbalanced", "unbalanced begin and end", "use CYCLET_SCOPE", \
      "An end was missing, extra or crossed, as after an early return.") \
    X(OPEN, "o", "open", "still open", "end the call before the report", \
      "A first or recursive call, a handler or an earlier span had not ended. Look for a missing " \
      "end.") \
    X(NO_MEMORY, "m", "no-memory", "out of memory for calls here or inside", \
      "give cyclet_start more memory", \
      "They were not recorded, a min, max or last was cut to 32 bits, or a mean takes in the " \
      "inner calls of a recursion.") \
    X(TOO_DEEP, "t", "too-deep", "calls here or inside were too deep", "raise CYCLET_MAX_DEPTH", \
      "They were not recorded. The same limit holds for open spans of one name.") \
    X(APPROXIMATE, "a", "approximate", "a few counts out", "measure more work in a call", \
      "This holds for spans, for marks that are plain calls (a literal name avoids most), for " \
      "Linux reads of another kind than was calibrated, and for an event whose note says so.") \
    X(ESTIMATED, "e", "estimated", "scaled up from a shared counter", "count fewer events", \
      "The kernel gave the counter to others for part of the time.") \
    X(INFLATED, "i", "inflated", "hooks outweigh small functions", "use `cyclet run`, or sample", \
      "-finstrument-functions stops the compiler from optimising them, so their counts and their " \
      "callers' may be far too high, and the shares of the others too low. To keep the hooks, " \
      "give the small functions __attribute__((no_instrument_function)).")

#endif
