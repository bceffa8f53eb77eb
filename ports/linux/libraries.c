/* Libraries that may be unloaded. The names of their marks are copied, so that a plug-in can still
 * be replaced. Only a library whose code or memory cyclet will need is kept loaded. */
#define _GNU_SOURCE
#include "perf.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>

#include "../../src/tree/tree.h"

#define BUCKETS 4096
#define CHUNK ((size_t)1 << 16)

/* Each text is copied once, and kept until the process ends. */
struct copy {
    struct copy *next;
    char text[];
};

static struct copy *by_text[BUCKETS];

/* The copy that was last found for a name at an address. Another library may be there by now, so
 * the text is always compared. */
static struct copy *by_address[BUCKETS];

static struct cyclet_linux_extent room;

static struct copy *find(struct copy *const *bucket, const char *name)
{
    struct copy *copy = CYCLET_LOAD(*bucket);

    while (copy && strcmp(copy->text, name) != 0)
        copy = copy->next;
    return copy;
}

/* The lock is held. */
static struct copy *add(struct copy **bucket, const char *name)
{
    size_t length = strlen(name);
    size_t size = (sizeof(struct copy) + length + sizeof(void *)) & ~(sizeof(void *) - 1);

    if (size > room.size) {
        void *chunk = cyclet_linux_allocate(size + CHUNK);

        if (!chunk)
            return NULL;
        room = (struct cyclet_linux_extent){(uintptr_t)chunk, size + CHUNK};
    }

    struct copy *copy = (struct copy *)room.start;
    room.start += size;
    room.size -= size;
    memcpy(copy->text, name, length + 1);
    copy->next = *bucket;
    CYCLET_STORE(*bucket, copy);
    return copy;
}

CYCLET_NOINLINE static const char *find_or_add(struct copy **recent, const char *name)
{
    struct copy **bucket = &by_text[cyclet_hash_text(name) % BUCKETS];
    struct copy *copy = find(bucket, name);

    if (!copy) {
        cyclet_linux_lock();
        copy = find(bucket, name);
        copy = copy ? copy : add(bucket, name);
        cyclet_linux_unlock();
    }
    CYCLET_STORE(*recent, copy);
    return copy ? copy->text : "(no memory for the name)";
}

const char *cyclet_linux_copy_name(const char *name)
{
    struct copy **recent = &by_address[((uintptr_t)name ^ (uintptr_t)name >> 12) % BUCKETS];
    const struct copy *copy = CYCLET_LOAD(*recent);

    if (!name)
        return NULL;
    return copy && strcmp(copy->text, name) == 0 ? copy->text : find_or_add(recent, name);
}

void cyclet_linux_retain(uintptr_t address)
{
    int error = errno;
    Dl_info object;

    cyclet_linux_find_program();
    if (dladdr((void *)address, &object) &&
        (uintptr_t)object.dli_fbase - cyclet_linux_program.start >= cyclet_linux_program.size)
        (void)dlopen(object.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    errno = error;
}
