#include "elf/symbols_lines.h"

#include <elfutils/libdw.h>
#include <gelf.h>
#include <string.h>

struct line {
    uint64_t address;
    const char *file; /* NULL where a run of code ends */
    unsigned number;
};

unsigned count_up_to(const GArray *array, uint64_t address)
{
    size_t size = g_array_get_element_size((GArray *)array);
    unsigned low = 0;

    for (unsigned high = array->len; low < high;) {
        unsigned middle = low + (high - low) / 2;

        if (*(const uint64_t *)(const void *)(array->data + middle * size) <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A linker leaves the lines of code that it has discarded at address 0, where they overlap the
 * firmware's, and libdw sorts the two together. So each DW_LNE_set_address of 0 is first made one
 * of 0xf0f0f0f0, in either byte order. */
static void move_discarded(Elf *elf)
{
    const unsigned char width = gelf_getclass(elf) == ELFCLASS32 ? 4 : 8;
    const unsigned char pattern[11] = {0, (unsigned char)(1 + width), 2};
    size_t names = 0;
    GElf_Shdr header;

    elf_getshdrstrndx(elf, &names);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (!gelf_getshdr(section, &header) ||
            g_strcmp0(elf_strptr(elf, names, header.sh_name), ".debug_line"))
            continue;

        Elf_Data *data = elf_getdata(section, NULL);
        for (char *at = data ? data->d_buf : NULL; at;) {
            at = memmem(at, data->d_size - (size_t)(at - (char *)data->d_buf), pattern, 3U + width);
            if (at)
                memset(at + 3, 0xf0, width);
        }
    }
}

static void read_unit(GArray *all, Dwarf_Die *unit, GStringChunk *text)
{
    const char *path = NULL;
    const char *kept = NULL;
    Dwarf_Lines *lines;
    size_t count;

    if (dwarf_getsrclines(unit, &lines, &count))
        return;
    for (size_t i = 0; i < count; i++) {
        Dwarf_Line *row = dwarf_onesrcline(lines, i);
        const char *file = dwarf_linesrc(row, NULL, NULL);
        Dwarf_Addr address;
        int number;
        bool end;

        if (dwarf_lineaddr(row, &address) || dwarf_lineno(row, &number) ||
            dwarf_lineendsequence(row, &end))
            continue;
        if (file && file != path) {
            g_autofree char *valid = g_utf8_make_valid(file, -1);

            kept = g_string_chunk_insert_const(text, valid);
            path = file;
        }

        struct line line = {address, end || !file ? NULL : kept, (unsigned)number};
        g_array_append_val(all, line);
    }
}

/* One run of code may begin where another ends. */
static gint compare_lines(gconstpointer a, gconstpointer b)
{
    const struct line *one = a;
    const struct line *other = b;

    if (one->address != other->address)
        return one->address < other->address ? -1 : 1;
    return !!one->file - !!other->file;
}

GArray *lines_read(Elf *elf, bool code_at_zero, GStringChunk *text)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(struct line));
    Dwarf *dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL);
    Dwarf_CU *unit = NULL;
    Dwarf_Die die;
    uint8_t type;

    if (!dwarf)
        return all;
    if (!code_at_zero)
        move_discarded(elf);
    while (!dwarf_get_units(dwarf, unit, &unit, NULL, &type, &die, NULL))
        if (die.addr)
            read_unit(all, &die, text);
    dwarf_end(dwarf);
    g_array_sort(all, compare_lines); /* which is stable */
    return all;
}

void lines_find(const GArray *lines, uint64_t address, bool first, struct spot *spot)
{
    unsigned count = count_up_to(lines, address);

    if (!count)
        return;

    const struct line *line = &g_array_index(lines, struct line, count - 1);
    while (first && --count && line[-1].address == address && line[-1].file)
        line--;
    if (line->file && line->number) {
        spot->file = line->file;
        spot->line = line->number;
    }
}
