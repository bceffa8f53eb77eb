/* The memory that is left after planning: blocks that are given back are used again for their
 * kind. The calls take the lock themselves. */
#ifndef CYCLET_POOL_H
#define CYCLET_POOL_H

#include "arena.h"

#include <stdbool.h>

enum cyclet_block {
    CYCLET_BLOCK_NODE,
    CYCLET_BLOCK_EXTRA,
    CYCLET_BLOCK_FRAME,
    CYCLET_BLOCK_TASK,
    CYCLET_BLOCK_NAME,                         /* 16 bytes; the next four are each twice the last */
    CYCLET_BLOCK_KEPT = CYCLET_BLOCK_NAME + 5, /* of any size, and never given back */
    CYCLET_BLOCKS
};

struct cyclet_pool {
    struct cyclet_arena arena;
    char *start;
    void *spare[CYCLET_BLOCKS];
};

/* Zeroed, or NULL. Blocks of one kind have one size. */
void *cyclet_pool_take(enum cyclet_block kind, size_t size);
void cyclet_pool_give(enum cyclet_block kind, void *block);

/* With threads only, as a start begins: frees what was allocated, and returns the memory to use.
 * For NULL it is allocated, and the pool grows from then on. */
void *cyclet_pool_renew(void *memory, size_t *size);

/* A copy, or NULL if there is no room or the name is over CYCLET_MAX_NAME bytes. */
const char *cyclet_name_keep(const char *name);
void cyclet_name_drop(const char *name);

#endif
