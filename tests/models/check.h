/* What the programs in this folder share. Each reports the checks that fail, and counts them. */
#ifndef CHECK_H
#define CHECK_H

#include <board.h>
#include <model.h>
#include <string.h>

static int failures;

static inline void say(const char *text)
{
    board_write(NULL, text, strlen(text));
}

static inline void say_hex(uint32_t value)
{
    for (int shift = 28; shift >= 0; shift -= 4)
        board_write(NULL, &"0123456789abcdef"[value >> shift & 15], 1);
}

__attribute__((noinline, unused)) static void within(const char *sentence, uint64_t got,
                                                     uint64_t least, uint64_t most)
{
    if (got >= least && got <= most)
        return;
    failures++;
    say("FAILED: ");
    say(sentence);
    say(", but the value is 0x");
    say_hex((uint32_t)(got >> 32));
    say_hex((uint32_t)got);
    say("\n");
}

static inline void equal(const char *sentence, uint64_t got, uint64_t wanted)
{
    within(sentence, got, wanted, wanted);
}

/* run-test.sh sets FORBID to one case of a program's forbidden(), which must end the run. */
#ifndef FORBID
#define FORBID 0
#endif

#endif
