#include "run/program.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

#include "util/complain.h"
#include "util/spelling.h"

/* Source: "The vector table" in the Armv7-M Architecture Reference Manual. Word 0 is the stack
 * pointer and word 1 the reset handler. Vendors keep checksums in the reserved words. */
#define VECTORS_MOST 512
#define VECTORS_ALIGNMENT 128
#define VECTORS_RESERVED (1 << 7 | 1 << 8 | 1 << 9 | 1 << 10 | 1 << 13)

struct segment {
    GElf_Phdr header;
    const uint8_t *bytes;
};

static uint32_t word_at(const struct segment *segment, uint64_t offset)
{
    uint32_t word;

    memcpy(&word, segment->bytes + offset, sizeof word);
    return GUINT32_FROM_LE(word);
}

static bool is_thumb_entry(const struct program *program, const GArray *segments, uint32_t word)
{
    struct spot spot;

    for (unsigned i = 0; (word & 1) && i < segments->len; i++) {
        const GElf_Phdr *header = &g_array_index(segments, struct segment, i).header;

        if ((header->p_flags & PF_X) && word - header->p_vaddr < header->p_filesz)
            return symbols_find_entry(program->symbols, word, &spot);
    }
    return false;
}

/* The next section or symbol. Without this bound, a table of callbacks that followed the vectors
 * would be taken for more of them. */
static uint64_t next_object(Elf *elf, uint64_t address)
{
    uint64_t next = UINT64_MAX;
    GElf_Shdr header;
    GElf_Sym symbol;

    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (!gelf_getshdr(section, &header))
            continue;
        if ((header.sh_flags & SHF_ALLOC) && header.sh_addr > address + 4)
            next = MIN(next, header.sh_addr);

        Elf_Data *table = header.sh_type == SHT_SYMTAB ? elf_getdata(section, NULL) : NULL;
        for (int i = 0; gelf_getsym(table, i, &symbol); i++)
            if (GELF_ST_TYPE(symbol.st_info) == STT_OBJECT && symbol.st_value > address + 4)
                next = MIN(next, symbol.st_value);
    }
    return next;
}

static void read_vectors(struct program *program, Elf *elf, const GArray *segments,
                         const struct segment *segment, uint64_t offset)
{
    uint64_t address = segment->header.p_vaddr + offset;
    uint64_t size = MIN(segment->header.p_filesz - offset, next_object(elf, address) - address);

    for (uint64_t i = 2; i < MIN(size / 4, VECTORS_MOST); i++) {
        uint32_t word = word_at(segment, offset + 4 * i);
        uint64_t handler = word - 1;

        if (!word || word == word_at(segment, offset + 4) || (i < 16 && VECTORS_RESERVED >> i & 1))
            continue;
        if (!is_thumb_entry(program, segments, word))
            break;
        g_array_append_val(program->handlers, handler);
    }
}

/* Linker scripts have many names for the table, so it is known by what it holds. */
static bool find_vectors(struct program *program, Elf *elf, const GArray *segments)
{
    for (unsigned i = 0; i < segments->len; i++) {
        const struct segment *segment = &g_array_index(segments, struct segment, i);

        for (uint64_t at = -segment->header.p_paddr % VECTORS_ALIGNMENT;
             at + 8 <= segment->header.p_filesz; at += VECTORS_ALIGNMENT) {
            if (word_at(segment, at) % 4 == 0 &&
                is_thumb_entry(program, segments, word_at(segment, at + 4))) {
                read_vectors(program, elf, segments, segment, at);
                return true;
            }
        }
    }
    return false;
}

static gint by_address(gconstpointer a, gconstpointer b)
{
    uint64_t one = ((const struct segment *)a)->header.p_paddr;
    uint64_t other = ((const struct segment *)b)->header.p_paddr;

    return (one > other) - (one < other);
}

/* These two return NULL, or what is wrong with the file. */
static const char *read_segments(Elf *elf, GArray *segments)
{
    struct segment segment;

    for (int i = 0; gelf_getphdr(elf, i, &segment.header); i++) {
        if (segment.header.p_type == PT_INTERP)
            return "it is a program for an operating system, and not firmware";
        if (segment.header.p_type != PT_LOAD || !segment.header.p_filesz)
            continue;

        Elf_Data *data = elf_getdata_rawchunk(elf, (int64_t)segment.header.p_offset,
                                              segment.header.p_filesz, ELF_T_BYTE);
        if (!data)
            return "the ELF file is cut short or damaged";
        segment.bytes = data->d_buf;
        g_array_append_val(segments, segment);
    }
    g_array_sort(segments, by_address);
    return segments->len ? NULL : "it has nothing to load: give the linker's output";
}

static const char *read_program(struct program *program, Elf *elf, GArray *segments)
{
    GElf_Ehdr header;

    if (!elf || !gelf_getehdr(elf, &header))
        return "not an ELF file: give the linker's output, not a .bin or .hex made from it";
    if (header.e_ident[EI_DATA] != ELFDATA2LSB ||
        (header.e_machine != EM_ARM && header.e_machine != EM_RISCV &&
         header.e_machine != EM_AARCH64))
        return "cyclet run takes little-endian programs for Cortex-M, RISC-V or AArch64";
    program->entry = header.e_entry;
    if (header.e_machine == EM_RISCV)
        program->isa = gelf_getclass(elf) == ELFCLASS32 ? ISA_RV32 : ISA_RV64;
    else
        program->isa = header.e_machine == EM_ARM ? ISA_THUMB : ISA_A64;
    return read_segments(elf, segments);
}

bool program_open(struct program *program, const char *path)
{
    g_autoptr(GArray) segments = g_array_new(FALSE, FALSE, sizeof(struct segment));
    int fd = open(path, O_RDONLY | O_NOCTTY | O_NONBLOCK);

    *program = (struct program){path, .handlers = g_array_new(FALSE, FALSE, sizeof(uint64_t))};
    if (fd < 0)
        return !complain("%s: %s", path, g_strerror(errno));
    elf_version(EV_CURRENT);

    Elf *elf = elf_begin(fd, ELF_C_READ, NULL);
    const char *fault = read_program(program, elf, segments);
    if (!fault) {
        program->lowest = g_array_index(segments, struct segment, 0).header.p_paddr;
        program->symbols = symbols_open(path);
    }
    if (program->symbols && program->isa == ISA_THUMB && !find_vectors(program, elf, segments))
        fault = "it has no Cortex-M vector table, and cyclet run takes no other 32-bit Arm";
    if (fault)
        complain("%s: %s", path, fault);
    elf_end(elf);
    close(fd);
    return !fault && program->symbols;
}

void program_clear(struct program *program)
{
    symbols_free(program->symbols);
    g_array_unref(program->handlers);
}

/* `done` is also `done(int)` and `done.constprop.0`. */
static bool is_named(const char *function, const char *name)
{
    return g_str_has_prefix(function, name) && strchr("(.", function[strlen(name)]);
}

GByteArray *program_job(const struct program *program, const char *until, uint64_t limit)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    struct job job = {limit ? limit : UINT64_MAX, program->isa, 0, program->handlers->len};
    struct extent extent;
    bool found = !until;

    for (; symbols_function(program->symbols, job.functions, &extent); job.functions++) {
        struct job_function function = {extent.start, extent.end,
                                        until && is_named(extent.name, until)};

        found |= function.stops;
        g_ptr_array_add(names, (gpointer)extent.name);
        g_byte_array_append(bytes, (const guint8 *)&function, sizeof function);
    }
    if (!found) {
        g_autofree char *hint = suggestion(until, names);

        complain("%s has no function '%s'%s", program->path, until,
                 *hint ? hint : ": it may have been inlined");
        return NULL;
    }
    g_byte_array_prepend(bytes, (const guint8 *)&job, sizeof job);
    g_byte_array_append(bytes, (const guint8 *)program->handlers->data,
                        program->handlers->len * (guint)sizeof(uint64_t));
    return g_steal_pointer(&bytes);
}
