/* What a start is given: its time, and memory if it has none. That grows as regions and threads
 * appear. */
#define _GNU_SOURCE
#include "perf.h"

#include <errno.h>
#include <sys/mman.h>
#include <time.h>

/* The first chunk has to hold the largest plan. Pages that are not used cost nothing. */
#define FIRST_CHUNK ((size_t)1 << 20)
#define CHUNK ((size_t)1 << 16)

static struct chunk {
    struct chunk *older;
    size_t size;
    uint64_t memory[];
} * chunks;

void *cyclet_linux_allocate(size_t size)
{
    int error = errno; /* a mark must leave it alone */
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    errno = error;
    return memory == MAP_FAILED ? NULL : memory;
}

void cyclet_linux_free(void *memory, size_t size)
{
    munmap(memory, size);
}

static void *add_chunk(size_t size)
{
    struct chunk *chunk = cyclet_linux_allocate(sizeof *chunk + size);

    if (!chunk)
        return NULL;
    chunk->older = chunks;
    chunk->size = sizeof *chunk + size;
    chunks = chunk;
    return chunk->memory;
}

static uint64_t started_at;

uint64_t cyclet_port_time(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec + 1 - started_at;
}

void *cyclet_port_begin(struct cyclet_port *port, void *memory, size_t *size)
{
    started_at += cyclet_port_time() - 1;
    port->planning = true;
    cyclet_port_unlock(0); /* a handler may have jumped out of a mark */
    while (chunks) {
        struct chunk *chunk = chunks;

        chunks = chunk->older;
        cyclet_linux_free(chunk, chunk->size);
    }
    /* The caller's memory may be main's stack, which is gone by the time of a dump at exit. */
    if (cyclet_linux_dumps_at_exit() || !memory)
        return add_chunk(*size = FIRST_CHUNK);
    CYCLET_PORT_RETAIN(memory);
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
