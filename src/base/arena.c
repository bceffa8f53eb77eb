#include "arena.h"

CYCLET_NO_FLOATS_BEGIN

#ifdef __GNUC__
typedef uint32_t __attribute__((may_alias)) word;
#else
typedef uint32_t word;
#endif

void cyclet_arena_init(struct cyclet_arena *arena, void *memory, size_t size)
{
    size_t skew = (size_t)(0 - (uintptr_t)memory) & 7;

    arena->next = arena->end = memory;
    if (memory && size > skew) {
        arena->next += skew;
        arena->end = arena->next + ((size - skew) & ~(size_t)7);
    }
}

void *cyclet_arena_take(struct cyclet_arena *arena, size_t size)
{
    size = cyclet_round_up(size);
    if (!arena->next || size > (size_t)(arena->end - arena->next))
        return NULL;
    arena->next += size;
    return arena->next - size;
}

/* Volatile keeps the compiler from turning these loops back into calls of the C library. */
void cyclet_clear(void *memory, size_t size)
{
    volatile word *to = memory;

    for (size /= sizeof *to; size; size--)
        *to++ = 0;
}

void cyclet_copy(void *to, const void *from, size_t size)
{
    volatile word *target = to;
    const word *source = from;

    for (size /= sizeof *target; size; size--)
        *target++ = *source++;
}

CYCLET_NO_FLOATS_END
