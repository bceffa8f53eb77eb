/* The open regions of a context: a stack of frames, which gather a call's counts until it ends.
 *
 * Counts come in segments, from one gate's last read to the next gate's first. Each segment goes,
 * less the gates' fixed cost, to the frame on top. Frames are made as depth is first reached and
 * are kept, zeroed, so that a quick begin has almost nothing to write. */
#ifndef CYCLET_FRAME_H
#define CYCLET_FRAME_H

#include "tree.h"

/* Any of these, but IDLE alone, sends a begin inside the frame down the careful path. */
#define CYCLET_FRAME_IDLE 0x01U    /* a base whose counts go nowhere: they need not be read */
#define CYCLET_FRAME_DRAWS 0x02U   /* a base whose regions each take a pass */
#define CYCLET_FRAME_FOLDING 0x04U /* it, or one below, re-entered an open region */
#define CYCLET_FRAME_MUTED 0x08U   /* paused, or inside a region that is not recorded */
#define CYCLET_FRAME_BUSY 0x10U    /* counted in units of this: a careful gate is at work */

/* No name has this address, nor any below it. */
#define CYCLET_SCOPE_CLOSER 3U

struct cyclet_share {
    cyclet_sum own;   /* signed, since a segment that an interrupt cuts may be less than its cost */
    cyclet_sum inner; /* of the regions inside */
    uint32_t doubts;
};

struct cyclet_frame {
    struct cyclet_node *node;
    uintptr_t closer; /* what a quick end must bring: the name, or CYCLET_SCOPE_CLOSER */
    uint32_t hinder;
    uint8_t exit; /* the cost of the gate that last left to it */
    uint16_t depth;
    struct cyclet_frame *outer; /* NULL for a base */
    struct cyclet_frame *inner;

    /* From here on only careful gates write, and they soil the frame. */
    struct {
        const struct cyclet_pass *outer_pass; /* if this call took a pass of its own */
        uint64_t away;
        uint32_t interruptions;
        uint32_t repeats; /* open calls of the same region, directly inside */
        uint32_t skipped; /* open regions inside that are not recorded */
        uint32_t paused;
        uint16_t orphans; /* scopes inside that something else ended */
        uint16_t flags;
        bool scoped;      /* stands in for `closer` once that is spoilt */
        bool folded;      /* its node is open further down */
        bool skipped_own; /* one of the skipped regions has an open region's name */
    } rare;

    struct cyclet_share shares[];
};

CYCLET_INLINE bool cyclet_frame_counts(const struct cyclet_frame *frame)
{
    return !(frame->hinder & (CYCLET_FRAME_IDLE | ~(CYCLET_FRAME_BUSY - 1)));
}

/* No name has a frame's address, so no quick end matches after this. */
CYCLET_INLINE bool cyclet_frame_soiled(const struct cyclet_frame *frame)
{
    return frame->closer == (uintptr_t)frame;
}

CYCLET_INLINE bool cyclet_frame_scoped(const struct cyclet_frame *frame)
{
    return frame->rare.scoped || frame->closer == CYCLET_SCOPE_CLOSER;
}

CYCLET_INLINE void cyclet_frame_soil(struct cyclet_frame *frame)
{
    frame->rare.scoped = cyclet_frame_scoped(frame);
    frame->closer = (uintptr_t)frame;
}

/* A zeroed frame for a new stack. NULL if there is no memory. */
struct cyclet_frame *cyclet_frame_make(void);

/* Forgets all that a frame holds. */
void cyclet_frame_wipe(struct cyclet_frame *frame);

/* Makes sure that there is a frame inside `top`. False if there is no memory. */
bool cyclet_frame_deepen(struct cyclet_frame *top);

/* A 32-bit CPU leaves the high half of a figure alone where it can. */
#if UINTPTR_MAX == UINT32_MAX && defined(__GNUC__)
typedef uint32_t __attribute__((may_alias)) cyclet_half;
#define CYCLET_HALF(figure, high) \
    ((cyclet_half *)(figure))[(high) != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)]
#endif

CYCLET_INLINE void cyclet_add(cyclet_sum *sum, uintptr_t count)
{
#ifdef CYCLET_HALF
    uint32_t low;
    bool carry = __builtin_add_overflow(CYCLET_HALF(sum, 0), count, &low);

    CYCLET_HALF(sum, 0) = low;
    if (CYCLET_RARELY(carry))
        ((volatile cyclet_half *)&CYCLET_HALF(sum, 1))[0]++; /* volatile keeps it out of line */
#else
    CYCLET_PUT_WIDE(*sum, *sum + count);
#endif
}

/* Makes up for a negative count that is added as a word. */
CYCLET_INLINE void cyclet_borrow(cyclet_sum *sum)
{
#ifdef CYCLET_HALF
    CYCLET_HALF(sum, 1)--;
#else
    *sum -= (uint64_t)UINTPTR_MAX + 1;
#endif
}

/* Clears a figure that fits a word. */
CYCLET_INLINE void cyclet_zero_small(cyclet_sum *figure)
{
#ifdef CYCLET_HALF
    CYCLET_HALF(figure, 0) = 0;
#else
    *figure = 0;
#endif
}

/* cyclet_range_add, where this count and all before it are at most INTPTR_MAX. */
CYCLET_INLINE void cyclet_cell_note(struct cyclet_cell *cell, uintptr_t count)
{
    uintptr_t min = cell->min;

    if (CYCLET_RARELY(count < min)) {
        CYCLET_PUT(cell->spread, cell->last < min ? 0 : cell->spread + min - count);
        CYCLET_PUT(cell->min, count);
    } else if (CYCLET_RARELY(count - min > cell->spread)) {
        CYCLET_PUT(cell->spread, count - min);
    }
    CYCLET_PUT(cell->last, count);
}

#endif
