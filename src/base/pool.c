#include "pool.h"

#include "lock.h"
#include "text.h"

CYCLET_NO_FLOATS_BEGIN

CYCLET_LINKED_BY_NAME struct cyclet_pool cyclet_pool;

void cyclet_pool_init(void *memory, size_t size)
{
    cyclet_clear(&cyclet_pool, sizeof cyclet_pool);
    cyclet_arena_init(&cyclet_pool.arena, memory, size);
    cyclet_pool.start = cyclet_pool.arena.next;
}

size_t cyclet_pool_used(void)
{
    return cyclet_pool.filled + (size_t)(cyclet_pool.arena.next - cyclet_pool.start);
}

static void *take_fresh(size_t size)
{
    void *block = cyclet_arena_take(&cyclet_pool.arena, size);

#if CYCLET_PORT_THREADS
    size_t granted = cyclet_round_up(size);
    void *more = block ? NULL : cyclet_port_more_memory(&granted);

    if (more) {
        cyclet_pool.filled = cyclet_pool_used();
        cyclet_arena_init(&cyclet_pool.arena, more, granted);
        cyclet_pool.start = cyclet_pool.arena.next;
        block = cyclet_arena_take(&cyclet_pool.arena, size);
    }
#endif
    return block;
}

void *cyclet_pool_take(enum cyclet_block kind, size_t size)
{
    uintptr_t key = cyclet_spin_lock();
    void **block = cyclet_pool.spare[kind];

    if (block)
        cyclet_pool.spare[kind] = CYCLET_LOAD(*block);
    else
        block = take_fresh(size);
    cyclet_spin_unlock(key);
    if (!block)
        return NULL;

    /* Another core may still be looking at a block that was given back. */
    for (size_t words = (size + sizeof *block - 1) / sizeof *block; words--;)
        CYCLET_STORE(((void *volatile *)block)[words], NULL);
    return block;
}

void *cyclet_pool_keep(size_t size)
{
    return cyclet_pool_take(CYCLET_BLOCK_KEPT, size);
}

void cyclet_pool_give(enum cyclet_block kind, void *block)
{
    CYCLET_ASSERT(kind != CYCLET_BLOCK_KEPT);
    if (!block)
        return;

    uintptr_t key = cyclet_spin_lock();
    CYCLET_STORE(*(void **)block, cyclet_pool.spare[kind]);
    cyclet_pool.spare[kind] = block;
    cyclet_spin_unlock(key);
}

/* How often 16 bytes must be doubled to hold a name of this length. */
static unsigned doublings(size_t length)
{
    unsigned count = 0;

    while (length >> (4 + count))
        count++;
    return count;
}

/* A name that is too long for every kind of block gets one of its own size, which is kept. */
static enum cyclet_block kind_of_name(size_t length)
{
    unsigned kind = CYCLET_BLOCK_NAME + doublings(length);

    return kind < CYCLET_BLOCKS ? (enum cyclet_block)kind : CYCLET_BLOCK_KEPT;
}

const char *cyclet_name_copy(const char *name)
{
    size_t length = cyclet_length(name);
    enum cyclet_block kind = kind_of_name(length);
    volatile char *copy = cyclet_pool_take(
        kind, kind == CYCLET_BLOCK_KEPT ? length + 1 : (size_t)16 << (kind - CYCLET_BLOCK_NAME));

    for (size_t i = 0; copy && i < length; i++)
        copy[i] = name[i];
    return (const char *)copy;
}

void cyclet_name_free(const char *name)
{
    enum cyclet_block kind = kind_of_name(cyclet_length(name));

    if (kind != CYCLET_BLOCK_KEPT)
        cyclet_pool_give(kind, (char *)name);
}

CYCLET_NO_FLOATS_END
