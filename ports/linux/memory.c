/* Memory for a start that is given none. It grows as regions and threads appear. */
#include "perf.h"

#include <stdlib.h>

/* The first chunk has to hold the largest plan. Pages that are not used cost nothing. */
#define FIRST_CHUNK ((size_t)1 << 20)
#define CHUNK ((size_t)1 << 16)

static void **chunks; /* each begins with a pointer to the one before */

static void *add_chunk(size_t size)
{
    void **chunk = malloc(sizeof(uint64_t) + size);

    if (!chunk)
        return NULL;
    *chunk = chunks;
    chunks = chunk;
    return (char *)chunk + sizeof(uint64_t);
}

void *cyclet_port_begin(struct cyclet_port *port, void *memory, size_t *size)
{
    port->planning = true;
    while (chunks) {
        void **chunk = chunks;

        chunks = *chunk;
        free(chunk);
    }
    /* The caller's memory may be main's stack, which is gone by the time of a dump at exit. */
    if (cyclet_linux_dumps_at_exit() || !memory)
        return add_chunk(*size = FIRST_CHUNK);
    return memory;
}

void *cyclet_port_more_memory(size_t *size)
{
    return chunks ? add_chunk(*size += CHUNK) : NULL;
}

bool cyclet_port_memory_grows(void)
{
    return chunks;
}
