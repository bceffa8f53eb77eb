/* The caller's memory. The plan takes the start of it, and the rest is handed out as regions and
 * tasks first run. A block that is given back is used again for the same kind of thing.
 *
 * These calls take the spin lock, and may be made with interrupts masked or not. */
#ifndef CYCLET_POOL_H
#define CYCLET_POOL_H

#include "arena.h"

enum cyclet_block {
    CYCLET_BLOCK_KEPT, /* of any size, and never given back */
    CYCLET_BLOCK_NODE,
    CYCLET_BLOCK_EXTRA,
    CYCLET_BLOCK_NAME, /* 16 bytes; the next eight kinds are each twice the last */
    CYCLET_BLOCKS = CYCLET_BLOCK_NAME + 9
};

struct cyclet_pool {
    struct cyclet_arena arena;
    char *start;
    size_t filled; /* the bytes in earlier arenas, where the port lets the pool grow */
    void *spare[CYCLET_BLOCKS];
};

extern struct cyclet_pool cyclet_pool;

/* Forgets the last start's memory. */
void cyclet_pool_init(void *memory, size_t size);

/* Zeroed memory, or NULL. All blocks of one kind have one size. */
void *cyclet_pool_take(enum cyclet_block kind, size_t size);
void *cyclet_pool_keep(size_t size);

/* `block` may be NULL. */
void cyclet_pool_give(enum cyclet_block kind, void *block);

size_t cyclet_pool_used(void);

/* The bytes that have never been handed out. */
CYCLET_NO_FLOATS static inline size_t cyclet_pool_room(void)
{
    return (size_t)(cyclet_pool.arena.end - cyclet_pool.arena.next);
}

/* A copy, or NULL if there is no room. */
const char *cyclet_name_copy(const char *name);
void cyclet_name_free(const char *name);

#endif
