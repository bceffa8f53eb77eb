/* A stretch of the caller's memory that is handed out from the bottom. */
#ifndef CYCLET_ARENA_H
#define CYCLET_ARENA_H

#include <stddef.h>
#include <stdint.h>

#include "compiler.h"

struct cyclet_arena {
    char *next, *end; /* both aligned for uint64_t */
};

CYCLET_NO_FLOATS static inline size_t cyclet_round_up(size_t size)
{
    return (size + 7) & ~(size_t)7;
}

/* Uses as much of the memory as can be aligned. */
void cyclet_arena_init(struct cyclet_arena *arena, void *memory, size_t size);

/* NULL if there is no room. The bytes are not cleared. */
void *cyclet_arena_take(struct cyclet_arena *arena, size_t size);

/* Stand-ins for memset and memcpy, on whole words, so that the library needs no C library. */
void cyclet_clear(void *memory, size_t size);
void cyclet_copy(void *to, const void *from, size_t size);

#endif
