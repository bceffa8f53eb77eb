#include "session.h"

void *cyclet_pool_take(enum cyclet_block kind, size_t size)
{
    struct cyclet_pool *pool = &cyclet_session.pool;
    uintptr_t key = cyclet_hold();
    void **block = pool->spare[kind];

    if (block)
        pool->spare[kind] = *block;
    else
        block = cyclet_arena_take(&pool->arena, size);
    cyclet_release(key);
    if (block)
        cyclet_clear(block, cyclet_round_up(size));
    return block;
}

void cyclet_pool_give(enum cyclet_block kind, void *block)
{
    struct cyclet_pool *pool = &cyclet_session.pool;

    if (!block)
        return;
    uintptr_t key = cyclet_hold();
    *(void **)block = pool->spare[kind];
    pool->spare[kind] = block;
    cyclet_release(key);
}

static unsigned doublings(size_t length)
{
    unsigned count = 0;

    while (length >> (4 + count))
        count++;
    return count;
}

const char *cyclet_name_keep(const char *name)
{
    size_t length = cyclet_length(name);

    if (length > CYCLET_MAX_NAME)
        return NULL;
    unsigned grade = doublings(length);
    volatile char *copy =
        cyclet_pool_take((enum cyclet_block)(CYCLET_BLOCK_NAME + grade), (size_t)16 << grade);
    for (size_t i = 0; copy && i < length; i++)
        copy[i] = name[i];
    return (const char *)copy;
}

void cyclet_name_drop(const char *name)
{
    cyclet_pool_give((enum cyclet_block)(CYCLET_BLOCK_NAME + doublings(cyclet_length(name))),
                     (char *)name);
}
