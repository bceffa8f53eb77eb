#include "plugin/calls.h"

/* These keep a tree within what a report takes, and bound the memory of a program that calls and
 * never returns. */
#define MAX_NODES 500000
#define MAX_LEVELS 1000
#define MAX_FRAMES (1 << 20)

struct node {
    struct outcome_node figures;
    unsigned index, level;
};

/* A call of a function from a node. */
struct edge {
    const struct node *from;
    uint64_t function;
    struct node *node;  /* NULL while each such call has been a recursive one */
    struct node **open; /* the node in which this stack has the function open, or NULL */
};

static GPtrArray *nodes;
static uint64_t ends; /* of calls so far */

static struct node *node_new(const struct node *parent, uint64_t function)
{
    struct node *node = g_new0(struct node, 1);

    nodes = nodes ? nodes : g_ptr_array_new();
    node->figures.function = function;
    node->figures.parent = parent ? parent->index : NOWHERE;
    node->figures.min = UINT64_MAX;
    node->index = nodes->len;
    node->level = parent ? parent->level + 1 : 0;
    g_ptr_array_add(nodes, node);
    return node;
}

static guint hash_edge(gconstpointer key)
{
    const struct edge *edge = key;

    return edge->from->index * 2654435761U + (guint)edge->function;
}

static gboolean same_edge(gconstpointer a, gconstpointer b)
{
    const struct edge *one = a;
    const struct edge *other = b;

    return one->from == other->from && one->function == other->function;
}

void stack_init(struct stack *stack, uint64_t began_at)
{
    *stack = (struct stack){.root = node_new(NULL, began_at),
                            .edges = g_hash_table_new(hash_edge, same_edge),
                            .open = g_hash_table_new(g_int64_hash, g_int64_equal)};
}

void stack_spend(struct stack *stack, uint64_t instructions)
{
    stack->clock += instructions;
    stack_top(stack)->node->figures.self += instructions;
}

G_GNUC_NO_INLINE static struct edge *edge_for(struct stack *stack, const struct node *from,
                                              uint64_t function)
{
    struct edge like = {.from = from, .function = function};
    struct edge *edge = g_hash_table_lookup(stack->edges, &like);

    if (edge)
        return edge;
    edge = g_memdup2(&like, sizeof like);
    edge->open = g_hash_table_lookup(stack->open, &function);
    if (!edge->open) {
        edge->open = g_new0(struct node *, 1);
        g_hash_table_insert(stack->open, &edge->function, edge->open);
    }
    g_hash_table_add(stack->edges, edge);
    return edge;
}

static struct frame *push(struct stack *stack, uint64_t function, struct edge **cache)
{
    struct node *from = stack->depth ? stack_top(stack)->node : stack->root;
    struct edge *edge = *cache;

    if (!edge || edge->from != from || edge->function != function)
        edge = *cache = edge_for(stack, from, function);
    if (stack->depth == stack->room) {
        stack->room = MAX(16, 2 * stack->room);
        stack->frames = g_renew(struct frame, stack->frames, stack->room);
    }

    struct frame *frame = &stack->frames[stack->depth++];
    *frame = (struct frame){.node = *edge->open, .function = function, .began = stack->clock};
    if (!frame->node && !edge->node &&
        (from == stack->root || (nodes->len < MAX_NODES && from->level < MAX_LEVELS)))
        edge->node = node_new(from, function);
    if (!frame->node && !edge->node) {
        frame->node = from;
        from->figures.notes |= NOTE_TOO_DEEP;
        return frame;
    }
    if (!frame->node) {
        frame->open = edge->open;
        frame->node = *edge->open = edge->node;
        frame->node->figures.outermost++;
    }
    frame->node->figures.calls++;
    return frame;
}

void stack_call(struct stack *stack, uint64_t function, uint64_t return_to, struct edge **cache)
{
    if (stack->depth >= MAX_FRAMES) {
        stack_top(stack)->node->figures.notes |= NOTE_TOO_DEEP;
        stack_unwind(stack, MAX_FRAMES / 2);
    }

    struct frame *frame = push(stack, function, cache);
    frame->return_to = return_to;
    frame->chain = stack->depth - 1;
}

/* A chain has each function once, so that functions which jump to each other use no memory. */
void stack_jump(struct stack *stack, uint64_t function, bool entry, struct edge **cache)
{
    unsigned chain = stack_top(stack)->chain;

    for (unsigned i = chain; i < stack->depth; i++) {
        if (stack->frames[i].function == function) {
            stack_unwind(stack, i + 1);
            stack_top(stack)->node->figures.calls += entry;
            return;
        }
    }

    struct frame *frame = push(stack, function, cache);
    frame->return_to = stack->frames[chain].return_to;
    frame->chain = chain;
}

static inline void pop(struct stack *stack, bool whole)
{
    const struct frame *frame = &stack->frames[--stack->depth];
    struct outcome_node *figures = &frame->node->figures;
    uint64_t count = stack->clock - frame->began;

    if (!frame->open)
        return;
    *frame->open = NULL;
    figures->whole += whole;
    figures->total += count;
    figures->min = MIN(figures->min, count);
    figures->max = MAX(figures->max, count);
    figures->last = count;
    figures->ended_at = ++ends;
}

void stack_unwind(struct stack *stack, unsigned depth)
{
    while (stack->depth > depth)
        pop(stack, true);
}

void stack_abandon(struct stack *stack, enum node_note note)
{
    while (stack->depth) {
        stack_top(stack)->node->figures.notes |= note;
        pop(stack, false);
    }
}

void stack_doubt(struct stack *stack, unsigned from)
{
    for (unsigned i = from; i < stack->depth; i++)
        stack->frames[i].node->figures.notes |= NOTE_GUESSED;
}

GArray *calls_list_nodes(void)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(struct outcome_node));

    for (unsigned i = 0; nodes && i < nodes->len; i++)
        g_array_append_val(all, ((const struct node *)nodes->pdata[i])->figures);
    return all;
}
