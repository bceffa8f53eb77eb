/* The call trees: one node for each place in which a region has run, with its figures. */
#ifndef CYCLET_TREE_H
#define CYCLET_TREE_H

#include "plan.h"
#include "sync.h"

/* 64 bits that leave no padding among words. */
#ifdef __GNUC__
typedef uint64_t __attribute__((aligned(sizeof(uintptr_t)))) cyclet_sum;
#else
typedef uint64_t cyclet_sum;
#endif

/* One event's figures in one pass. Self is total less inner, so a leaf has one sum to keep. */
struct cyclet_cell {
    uintptr_t last, min, spread; /* see range.c; the greatest is min and spread added */
    cyclet_sum total, inner;
};

/* `min` until there is a whole call. It is above `last`, and far from any count less its cost. */
#define CYCLET_NO_MIN ((uintptr_t)INTPTR_MAX + 1)

/* Those that a cell's words lack. */
#define CYCLET_HIGH_HALVES (UINTPTR_MAX > UINT32_MAX ? 0U : 3U)

struct cyclet_range {
    uint64_t min, max, last;
};

/* A node is followed by one of these for each pass. */
struct cyclet_tally {
    cyclet_sum calls;
    uint32_t stamp; /* orders `last` between places and passes */
    struct cyclet_cell cells[];
};

/* What few nodes need. */
struct cyclet_extra {
    uint64_t interruptions;
    uint64_t away;                  /* counts of the clock for which its calls were interrupted */
    struct cyclet_account *account; /* a handler's, or a span's */
    uint16_t doubts[];              /* flags, for each slot of each pass; then the high halves */
};

/* Any of these sends a region's end down the careful path. */
#define CYCLET_CARE_OPEN 0x01U    /* a first or recursive call has not ended */
#define CYCLET_CARE_STALE 0x02U   /* reset: readers see nothing, and the next end clears it */
#define CYCLET_CARE_HIDDEN 0x04U  /* removed, but its memory could not be taken back */
#define CYCLET_CARE_WATCHED 0x08U /* has a callback or a histogram */
#define CYCLET_CARE_DRAWS 0x10U   /* takes a pass of its own */
#define CYCLET_CARE_WIDE 0x20U    /* a call has counted more than a quick gate can */

/* Kept with a node's CYCLET_FLAG_*. */
#define CYCLET_NODE_COPIED 0x8000U  /* the name is in the pool */
#define CYCLET_NODE_UNTIMED 0x4000U /* it was interrupted, with no memory to record that */
#define CYCLET_NODE_PRIVATE (CYCLET_NODE_COPIED | CYCLET_NODE_UNTIMED)

/* A node's children are linked twice. The ring is in the order in which they run, so a quick gate
 * finds the next one in a step or two from the last. The digital search tree, rooted at `first`
 * and keyed by a hash of the text, finds any of them, and needs neither a table nor balancing. */
struct cyclet_node {
    const char *name;
    struct cyclet_node *recent;  /* the child that began last */
    struct cyclet_node *sibling; /* the ring */
    struct cyclet_node *first;
    struct cyclet_node *branch[2]; /* the search tree */
    struct cyclet_node *parent;
    struct cyclet_extra *extra;
    uint16_t care;
    uint16_t flags;
    uint32_t sequence;
};

/* The frames of a task, or of one level of handlers. All but `base` is for when it is parked. */
struct cyclet_stack {
    struct cyclet_frame *base, *top;
    const struct cyclet_pass *pass;
    struct cyclet_account *account;
    const struct cyclet_traffic *left; /* the core that it last ran on */
    uint64_t left_at;                  /* that core's clock then */
};

/* What has a tree of its own: main, a task, one core's handlers. */
struct cyclet_context {
    struct cyclet_node root; /* has the name, and no tallies */
    struct cyclet_context *next;
    uint8_t kind;
    struct cyclet_stack stack;
};

CYCLET_INLINE struct cyclet_tally *cyclet_tally_at(const struct cyclet_node *node, size_t offset)
{
    return (struct cyclet_tally *)(void *)((char *)(node + 1) + offset);
}

/* False if there has been no whole call. */
bool cyclet_range_get(const struct cyclet_node *node, const struct cyclet_pass *pass, unsigned slot,
                      struct cyclet_range *range);

/* Takes in a call. Without an extra record, a count that does not fit a word is cut to one. */
void cyclet_range_add(struct cyclet_node *node, const struct cyclet_pass *pass, unsigned slot,
                      uint64_t count);

/* None of these is called with the lock held. Only the tree's owner may add to it. */
struct cyclet_node *cyclet_child_find(const struct cyclet_node *parent, const char *name);

/* Finds or makes a child. NULL if there is no memory. */
struct cyclet_node *cyclet_child_get(struct cyclet_node *parent, const char *name, bool copy);

/* Remembers the name, so that a place made for it later is flagged too. */
void cyclet_name_too_deep(const char *name);

/* Takes a child out of its parent's links, unless someone is reading the trees. */
bool cyclet_child_unlink(struct cyclet_node *node);

/* Gives back the memory of one node that has no children and that nothing points to. */
void cyclet_node_free(struct cyclet_node *node);

/* Gives a node its extra record. False if there is no memory. */
bool cyclet_node_extend(struct cyclet_node *node);

/* These two may also be called with interrupts masked, though not under cyclet_hold. */
void cyclet_node_care(struct cyclet_node *node, unsigned set, unsigned clear);
void cyclet_node_flag(struct cyclet_node *node, unsigned set, unsigned clear);

void cyclet_node_clear(struct cyclet_node *node);

/* These give zeroed memory its base frame. False if there is none to be had. */
bool cyclet_stack_init(struct cyclet_stack *stack, struct cyclet_node *root);
bool cyclet_context_init(struct cyclet_context *context, const char *name, unsigned kind);

/* Puts it at the end of the session's list. */
void cyclet_context_publish(struct cyclet_context *context);

/* A walk over every node of every context, parents first. No node is freed while one is open. */
struct cyclet_cursor {
    struct cyclet_context *context;
    struct cyclet_node *node;
    unsigned depth; /* 1 for an outermost region */
};

void cyclet_cursor_open(struct cyclet_cursor *cursor);
bool cyclet_cursor_next(struct cyclet_cursor *cursor);
void cyclet_cursor_close(void);

#endif
