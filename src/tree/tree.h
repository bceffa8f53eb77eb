/* The call trees: finding, making and walking their nodes.
 *
 * A node is in two hash tables. One is keyed by its parent and its name's address, and serves a
 * mark in a few instructions. The other is keyed by its parent and its name's text, and serves
 * first calls and names that are made at run time. */
#ifndef CYCLET_TREE_H
#define CYCLET_TREE_H

#include "node.h"

/* The top of a tree: main, a task, or one core's handlers or spans. Its node has no figures. */
struct cyclet_root {
    _Alignas(8) struct cyclet_node node; /* the timeline keeps three bits in a node's address */
    struct cyclet_root *next;
    uint8_t kind; /* an enum cyclet_context_kind */
};

struct cyclet_table_of_nodes {
    struct cyclet_node **buckets; /* by address, and then as many again by text */
    uintptr_t mask;               /* the offset of the last bucket by address, in bytes */
};

#define CYCLET_LOST_NAME_WORDS 8

struct cyclet_tree {
    struct cyclet_table_of_nodes table;
    size_t node_size, extra_size;
    struct cyclet_root *roots;
    uint32_t changes; /* goes up whenever a node enters or leaves the tables */
    unsigned readers; /* no node is freed while there are any */

    const char *last_lost; /* the name of the last call that was not recorded */
    uint32_t lost_names[CYCLET_LOST_NAME_WORDS]; /* a bit for the hash of each such name */
    uint32_t lost_flags;                         /* why they were not */
    uint64_t unbalanced, lost;                   /* as in struct cyclet_info */
    const struct cyclet_context *last_context;   /* the newest that has been made */
    bool keeps_worst;      /* every region is to have an extra record, for its worst call */
    uint32_t rate_changes; /* of the declared clock */
    uint32_t names;        /* the sum of cyclet_name_check over the nodes that have a parent */
};

/* The plan that the nodes are laid out for. */
extern struct cyclet_plan cyclet_plan;
extern struct cyclet_tree cyclet_tree;

/* A thread's counters stand while it waits, so with no timer its elapsed time is the wall clock's.
 */
CYCLET_INLINE bool cyclet_time_is_by_wall_clock(void)
{
    return CYCLET_PORT_THREADS && !cyclet_plan.timers;
}

/* Lays the nodes out for cyclet_plan, and sizes the tables for the pool. False if there is no
 * memory. */
bool cyclet_tree_init(void);

/* Puts a root at the end of the list that readers walk. */
void cyclet_root_publish(struct cyclet_root *root, const char *name, unsigned kind);

/* cyclet_tree's. Under POSIX they grow: the mask is read first, so that it fits the buckets. */
CYCLET_INLINE struct cyclet_table_of_nodes cyclet_tables(void)
{
    uintptr_t mask = CYCLET_LOAD(cyclet_tree.table.mask);

    return (struct cyclet_table_of_nodes){CYCLET_LOAD(cyclet_tree.table.buckets), mask};
}

CYCLET_INLINE struct cyclet_node **cyclet_bucket(const struct cyclet_table_of_nodes *table,
                                                 uintptr_t hash)
{
    return (struct cyclet_node **)(void *)((char *)table->buckets + (hash & table->mask));
}

/* Literals lie close together and siblings at a fixed stride, so the sum alone would crowd some
 * buckets. Folding the upper bits in spreads them, and needs no multiplier. */
CYCLET_INLINE uintptr_t cyclet_hash_address(const struct cyclet_node *parent, const void *name)
{
    uintptr_t sum = (uintptr_t)name + (uintptr_t)parent;

    return sum ^ sum >> 5;
}

/* The node in a bucket that has this parent and a name at this very address, or NULL. While another
 * core takes nodes out of the table, it may miss one. */
CYCLET_INLINE struct cyclet_node *cyclet_find_by_address(struct cyclet_node *const *bucket,
                                                         const struct cyclet_node *parent,
                                                         const void *name)
{
    struct cyclet_node *node = CYCLET_LOAD(*bucket); /* an empty one has the chain's end */

    while (CYCLET_RARELY(CYCLET_LOAD(node->name) != name || CYCLET_LOAD(node->parent) != parent))
        if (!(node = CYCLET_LOAD(node->next_by_address)))
            return NULL;
    return node;
}

/* The rest take time that depends on the names, and are called with interrupts on. Only a tree's
 * owner may add to it or take from it. */

/* The child whose name has this text, or NULL. */
struct cyclet_node *cyclet_child_find(const struct cyclet_node *parent, const char *name);

/* Makes a copy that lasts, or gives NULL. */
typedef const char *cyclet_name_keeper(const char *name);

/* Finds or makes the child. `keep` is NULL for a name that lasts. NULL if there is no memory. */
struct cyclet_node *cyclet_child_get(struct cyclet_node *parent, const char *name,
                                     cyclet_name_keeper *keep);

/* Takes a node that has no children out of its tree and the tables. The spin lock is held, and
 * `before` is the sibling that points to it. `text_hash` is cyclet_hash_text of its name. */
void cyclet_node_unlink(struct cyclet_node *node, struct cyclet_node *before, uint32_t text_hash);
uint32_t cyclet_hash_text(const char *name);

/* A probe takes the names from an ELF file, and this shows if that is of another build. */
CYCLET_INLINE uint32_t cyclet_name_check(uintptr_t node, uint32_t text_hash)
{
    return text_hash * (uint32_t)node;
}

/* Sets CYCLET_NODE_TIMED. Anyone may do that. */
void cyclet_node_set_timed(struct cyclet_node *node);

/* Takes a node out of one bucket. The spin lock is held. */
void cyclet_unlink_by_address(struct cyclet_node **bucket, const struct cyclet_node *node);

/* The node itself if it has no children, or else the first leaf below it. */
struct cyclet_node *cyclet_first_leaf(struct cyclet_node *node);

/* Gives back the memory of a node that has been unlinked. */
void cyclet_node_free(struct cyclet_node *node);

/* Adds to cyclet_tree.unbalanced or cyclet_tree.lost. */
void cyclet_error_count_add(uint64_t *count, uint32_t more);

/* Counts a call that was not recorded, and flags the region's other places, whose sum now falls
 * short. `lasting` says that the text at this address never changes. */
void cyclet_lose_call(const char *name, bool lasting, uint32_t flag);

/* A walk over every node of every tree, parents first. It passes over the roots. */
struct cyclet_cursor {
    struct cyclet_root *root;
    struct cyclet_node *node;
    unsigned depth; /* 1 for an outermost region */
};

void cyclet_cursor_open(struct cyclet_cursor *cursor);
bool cyclet_cursor_next(struct cyclet_cursor *cursor);
void cyclet_cursor_close(void);

/* cyclet_clear, for figures that another core may be reading. */
#if CYCLET_PARALLEL
void cyclet_wipe(void *memory, size_t size);
#else
#define cyclet_wipe cyclet_clear
#endif

#endif
