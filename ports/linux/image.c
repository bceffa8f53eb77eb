/* Where the program lies. The library's own symbols cannot tell, when it is a shared one. */
#define _GNU_SOURCE
#include "perf.h"

#include <link.h>
#include <pthread.h>
#include <string.h>
#include <sys/auxv.h>

struct cyclet_linux_extent cyclet_linux_program;

/* A note is a header, a name and a value, the last two padded to the segment's alignment. */
static uint64_t find_build(const unsigned char *notes, size_t size, size_t alignment)
{
    size_t spare = alignment == 8 ? 7 : 3;
    uint64_t build = 0;
    ElfW(Nhdr) note;

    for (size_t at = 0; at + sizeof note <= size;) {
        memcpy(&note, notes + at, sizeof note);
        size_t value = (at + sizeof note + note.n_namesz + spare) & ~spare;

        if (note.n_type == NT_GNU_BUILD_ID && note.n_namesz == sizeof "GNU" &&
            !memcmp(notes + at + sizeof note, "GNU", sizeof "GNU"))
            for (size_t i = 0; i < note.n_descsz && i < sizeof build; i++)
                build = build << 8 | notes[value + i];
        at = (value + note.n_descsz + spare) & ~spare;
    }
    return build;
}

/* The first object is the program. */
static int describe(struct dl_phdr_info *object, size_t size, void *user)
{
    struct cyclet_program *program = user;

    (void)size;
    program->bias = object->dlpi_addr;
    for (unsigned i = 0; i < object->dlpi_phnum && !program->build; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];

        if (segment->p_type == PT_NOTE)
            program->build = find_build((const unsigned char *)(program->bias + segment->p_vaddr),
                                        segment->p_memsz, segment->p_align);
    }
    return 1;
}

void cyclet_port_describe_program(struct cyclet_program *program)
{
    *program = (struct cyclet_program){.entry = getauxval(AT_ENTRY)};
    dl_iterate_phdr(describe, program);
}

/* The program's segments, as far as they lie close together. */
static int find_extent(struct dl_phdr_info *object, size_t size, void *unused)
{
    struct cyclet_linux_extent *found = &cyclet_linux_program;
    uintptr_t page = getauxval(AT_PAGESZ);

    (void)size, (void)unused;
    for (unsigned i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        uintptr_t start = object->dlpi_addr + segment->p_vaddr;

        if (segment->p_type != PT_LOAD)
            continue;
        if (!found->size)
            found->start = start;
        else if (start - (found->start + found->size) >= 2 * page)
            break; /* a library might fit in the gap */
        found->size = start + segment->p_memsz - found->start;
    }
    return 1;
}

static void find_program(void)
{
    dl_iterate_phdr(find_extent, NULL);
}

void cyclet_linux_find_program(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, find_program);
}
