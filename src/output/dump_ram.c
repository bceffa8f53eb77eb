/* A dump for a target that has no console. */
#include <cyclet/dump.h>

#include <stdbool.h>

struct ram {
    volatile char *next; /* no code reads it, so the compiler could otherwise drop the stores */
    size_t room;
    bool full;
};

static void keep(void *user, const char *text, size_t length)
{
    struct ram *ram = user;

    ram->full |= length > ram->room;
    for (; length && ram->room; length--, ram->room--)
        *ram->next++ = *text++;
}

int cyclet_dump_to_ram(void *buffer, size_t size)
{
    struct ram ram = {buffer, size, false};
    int error = buffer ? cyclet_dump(keep, &ram) : CYCLET_ERR_ARGUMENT;

    if (error && error != CYCLET_ERR_NOT_STARTED)
        return error;
    for (; ram.room; ram.room--)
        *ram.next++ = '\0';
    return ram.full && !error ? CYCLET_ERR_MEMORY : error;
}
