#include "session.h"

#if CYCLET_PORT_THREADS
#include <stdlib.h>

/* The first chunk has to hold the largest plan. Pages that are not touched cost nothing. */
#define FIRST_CHUNK ((size_t)1 << 20)
#define CHUNK ((size_t)1 << 16)

static void **chunks; /* each begins with a pointer to the one before */

static void *chunk_add(size_t size)
{
    void **chunk = malloc(sizeof(uint64_t) + size);

    if (!chunk)
        return NULL;
    *chunk = chunks;
    chunks = chunk;
    return (char *)chunk + sizeof(uint64_t);
}

void *cyclet_pool_renew(void *memory, size_t *size)
{
    while (chunks) {
        void **chunk = chunks;

        chunks = *chunk;
        free(chunk);
    }
    return memory ? memory : chunk_add(*size = FIRST_CHUNK);
}

/* The lock is held. */
static void *grow(struct cyclet_pool *pool, size_t size)
{
    uintptr_t used = (uintptr_t)pool->arena.next - (uintptr_t)pool->start;
    void *memory = chunks ? chunk_add(CHUNK + size) : NULL;

    if (!memory)
        return NULL;
    cyclet_arena_init(&pool->arena, memory, CHUNK + size);
    pool->start = (char *)((uintptr_t)memory - used); /* so that next - start is still the total */
    return cyclet_arena_take(&pool->arena, size);
}
#endif

void *cyclet_pool_take(enum cyclet_block kind, size_t size)
{
    struct cyclet_pool *pool = &cyclet_session.pool;
    uintptr_t key = cyclet_hold();
    void **block = pool->spare[kind];

    if (block)
        pool->spare[kind] = *block;
    else
        block = cyclet_arena_take(&pool->arena, size);
#if CYCLET_PORT_THREADS
    if (!block)
        block = grow(pool, size);
#endif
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
