/* A node is one place in a call tree: a region, under the regions that were open when it ran.
 *
 *     struct cyclet_node | a tally for pass 0 | a tally for pass 1 | ...
 *
 * Only the task that owns a tree writes its figures. Others change a node's flags, and read. */
#ifndef CYCLET_NODE_H
#define CYCLET_NODE_H

#include "../base/sum.h"
#include "../plan/plan.h"

/* One event's figures in one pass. There has been no whole call while `min` is above `max`. */
struct cyclet_cell {
    uint64_t total, self;
    uint32_t min, max, last; /* the low halves */
    uint32_t stamp;          /* orders `last` between places and passes */
};

struct cyclet_tally {
    uint64_t calls;
    struct cyclet_cell cells[];
};

/* The call with the greatest elapsed time. results/worst.h says what the counts are of. */
struct cyclet_worst_call {
    uint64_t call; /* its number, from 1; 0 if that, `own` and `at` are not known */
    uint64_t elapsed, own;
    uint64_t at; /* when it ended */
};

/* What only some nodes need, and get when they first do. */
struct cyclet_extra {
    union {                             /* a reset leaves these alone */
        struct cyclet_account *account; /* a handler's */
        struct cyclet_span *span;
    };
    uint32_t away_flags; /* those of `away` */
    uint64_t interruptions;
    uint64_t away; /* how long its calls were interrupted for */

    /* Nanoseconds, modulo 2^64, to add to the time of its total and of `away` at the present clock
     * rate. They make up for earlier rates. */
    uint64_t own_shift, away_shift;
    struct cyclet_worst_call worst;
    uint64_t misses; /* of its deadline */
    struct cyclet_extra_cell {
        uint32_t flags;
        uint32_t min, max, last; /* the high halves */
        uint64_t inner_calls;    /* of a recursion; the pass's first cell has them */
    } cells[];                   /* for each slot of each pass */
};

/* A node's `flags` hold the CYCLET_FLAG_* that apply to all its figures, and these. */
#define CYCLET_NODE_PUBLIC 0x003fffffU
#define CYCLET_NODE_TIMED 0x00400000U    /* it is not found by address, so every begin is slow */
#define CYCLET_NODE_MISTIMED 0x00800000U /* some of its cycles ran at a rate that is not known */
#define CYCLET_NODE_COPIED 0x01000000U   /* the name is in the pool */
#define CYCLET_NODE_UNTIMED 0x02000000U  /* part of its elapsed time is not known */
#define CYCLET_NODE_DRAWS 0x04000000U    /* each call takes a pass of its own */
#define CYCLET_NODE_STALE 0x08000000U    /* reset: readers see no calls, and the owner clears it */
#define CYCLET_NODE_REMOVED 0x10000000U  /* left out of reports until it runs again */
#define CYCLET_NODE_WATCHED 0x20000000U  /* features are told of each call that ends */
#define CYCLET_NODE_LONG 0x40000000U     /* a call has counted 2^32 or more */
#define CYCLET_NODE_ENDING 0x80000000U   /* its figures may have a call that its worst has not */

/* Those that qualify its figures. A frame hands them to its node, a merge keeps them, and a reset
 * forgets them. */
#define CYCLET_NODE_OF_FIGURES (CYCLET_NODE_PUBLIC | CYCLET_NODE_UNTIMED | CYCLET_NODE_MISTIMED)

/* The quick end is only for a node whose flags are below this. */
#define CYCLET_NODE_SLOW_END CYCLET_NODE_STALE

struct cyclet_node {
    const char *name;
    struct cyclet_node *parent;                         /* NULL for a root */
    struct cyclet_node *next_by_address, *next_by_text; /* in the two hash tables */
    struct cyclet_node *last_child;
    struct cyclet_node *sibling; /* a ring, in the order of first calls */
    struct cyclet_extra *extra;
    uint32_t flags;
#if CYCLET_PARALLEL
    uint32_t sequence;
#endif
};

/* Where the tallies begin. */
#define CYCLET_NODE_HEAD ((sizeof(struct cyclet_node) + 7) & ~(size_t)7)

#if CYCLET_PARALLEL
#define CYCLET_SEQUENCE(record) (&(record)->sequence)
#else
#define CYCLET_SEQUENCE(record) NULL
#endif

/* `offset` is the pass's. */
CYCLET_INLINE struct cyclet_tally *cyclet_tally_at(const struct cyclet_node *node, size_t offset)
{
    return (struct cyclet_tally *)(void *)((char *)node + CYCLET_NODE_HEAD + offset);
}

/* A node's calls in a pass, whose cells mean nothing if there are none; and in all passes. */
uint64_t cyclet_calls_in_pass(const struct cyclet_node *node, const struct cyclet_pass *pass);
uint64_t cyclet_node_calls(const struct cyclet_node *node);

/* Sets and clears flags. From anywhere, but not under the spin lock. */
void cyclet_node_flag(struct cyclet_node *node, uint32_t set, uint32_t clear);

/* Flags a missing, extra or crossed end, and brings the node back into the reports if it was
 * removed. `clear` is as above. */
void cyclet_node_unbalanced(struct cyclet_node *node, uint32_t clear);

/* Forgets the figures. */
void cyclet_node_clear(struct cyclet_node *node);

/* Gives the node its extra record if it has none. NULL if there is no memory. */
struct cyclet_extra *cyclet_node_extend(struct cyclet_node *node);

/* The owner puts these round its changes to the figures. The first carries out a reset that is
 * waiting, brings back what was removed, masks interrupts and returns the key. */
uintptr_t cyclet_node_lock(struct cyclet_node *node);

CYCLET_INLINE void cyclet_node_unlock(struct cyclet_node *node, uintptr_t key)
{
    (void)node;
    cyclet_write_end(CYCLET_SEQUENCE(node));
    cyclet_irq_restore(key);
}

/* The least, greatest and last count of whole calls. */
struct cyclet_range {
    uint64_t min, max, last;
};

/* The part of the extra record that goes with a cell, or NULL. */
CYCLET_INLINE struct cyclet_extra_cell *
cyclet_extra_cell(const struct cyclet_node *node, const struct cyclet_pass *pass, unsigned slot)
{
    struct cyclet_extra *extra = CYCLET_LOAD(node->extra);

    return extra ? &extra->cells[pass->first + slot] : NULL;
}

/* False if there has been no whole call. */
CYCLET_INLINE bool cyclet_range_get(const struct cyclet_cell *cell,
                                    const struct cyclet_extra_cell *extra,
                                    struct cyclet_range *range)
{
    range->min = CYCLET_LOAD(cell->min);
    range->max = CYCLET_LOAD(cell->max);
    range->last = CYCLET_LOAD(cell->last);
    if (extra) {
        range->min |= (uint64_t)CYCLET_LOAD(extra->min) << 32;
        range->max |= (uint64_t)CYCLET_LOAD(extra->max) << 32;
        range->last |= (uint64_t)CYCLET_LOAD(extra->last) << 32;
    }
    return range->min <= range->max;
}

/* Takes in a whole call. Returns flags for the node: CYCLET_NODE_LONG if the count needs its high
 * half, or CYCLET_FLAG_NO_MEMORY if there is no extra record to keep that in. */
uint32_t cyclet_range_add(struct cyclet_cell *cell, struct cyclet_extra_cell *extra,
                          uint64_t count);

/* Adds a call's count to the total, and to the range unless `flags` say that the counter missed
 * part of the call. Returns flags for the node. */
CYCLET_INLINE uint32_t cyclet_cell_add(struct cyclet_cell *cell, struct cyclet_extra_cell *extra,
                                       uint64_t count, uint32_t flags)
{
    CYCLET_STORE64(cell->total, cell->total + count);
    if (extra)
        CYCLET_STORE(extra->flags, extra->flags | flags);
    if (flags & (CYCLET_FLAG_STOPPED | CYCLET_FLAG_PARTIAL))
        return extra ? 0 : flags;
    return (extra ? 0 : flags) | cyclet_range_add(cell, extra, count);
}

#endif
