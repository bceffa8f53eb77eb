/* A stack of open calls, and the tree of figures that it builds.
 *
 * A function that is called while it is open gets no new node, as with the library's regions. A
 * function that is reached by a jump lies inside the one that jumped, and they end together: they
 * are a chain. */
#ifndef TOOL_CALLS_H
#define TOOL_CALLS_H

#include <glib.h>

#include "plugin/exchange.h"

struct frame {
    struct node *node;
    struct node **open; /* to clear at the end; NULL unless this is an outermost call */
    uint64_t function;
    uint64_t return_to; /* NOWHERE in the bottom chain */
    uint64_t began;     /* by the stack's clock */
    unsigned chain;     /* the index of the first frame of its chain */
    bool indirect;      /* it was reached through a register */
};

struct stack {
    struct frame *frames;
    unsigned depth, room;
    uint64_t clock; /* the instructions that have run on it */
    struct node *root;
    GHashTable *edges, *open;
};

struct edge;

/* `began_at` is as the function of a root in struct outcome_node. */
void stack_init(struct stack *stack, uint64_t began_at);

static inline struct frame *stack_top(const struct stack *stack)
{
    return &stack->frames[stack->depth - 1];
}

/* The top function has run this many more instructions. */
void stack_spend(struct stack *stack, uint64_t instructions);

/* `cache` belongs to the call site, and starts as NULL. */
void stack_call(struct stack *stack, uint64_t function, uint64_t return_to, struct edge **cache);

/* Control passes to another function with no call: to its beginning if `entry`. */
void stack_jump(struct stack *stack, uint64_t function, bool entry, struct edge **cache);

/* Ends calls until `depth` are left. */
void stack_unwind(struct stack *stack, unsigned depth);

/* Ends all calls, which have not run to their ends, with a note. */
void stack_abandon(struct stack *stack, enum node_note note);

/* Notes that the open calls from this index upward are in doubt. */
void stack_doubt(struct stack *stack, unsigned from);

/* A struct outcome_node for each node of all stacks. */
GArray *calls_list_nodes(void);

#endif
