#include "elf/symbols_lines.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <gelf.h>
#include <string.h>

#define SLOTS 1000
#define SLOT_SIZE 0x40000
#define SLOT_RANGE ((uint64_t)SLOTS * SLOT_SIZE)

struct line {
    uint64_t address;
    const char *file; /* NULL where a run of code ends */
    unsigned number;
};

/* The search for the lines of the function that really is at address 0. */
struct at_zero {
    const char *name; /* as linked */
    uint64_t size;
    int declared; /* the line of its name, in the unit being read; 0 if it is not there */
    GArray *best;
    unsigned score;
    bool tied;
};

/* The highest range of addresses in which the program has no code. */
static uint64_t first_slot(Elf *elf)
{
    uint64_t first = gelf_getclass(elf) == ELFCLASS32 ? 0xf0000000 : 0xf0000000ULL << 32;
    GElf_Shdr header;

    for (Elf_Scn *section = NULL; first > SLOT_RANGE && (section = elf_nextscn(elf, section));) {
        if (gelf_getshdr(section, &header) && (header.sh_flags & SHF_EXECINSTR) &&
            header.sh_addr < first + SLOT_RANGE && header.sh_addr + header.sh_size > first) {
            first -= SLOT_RANGE;
            section = NULL;
        }
    }
    return first;
}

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
 * firmware's, and libdw sorts them all together. So each DW_LNE_set_address of 0 is first given a
 * slot of its own, in a range that holds no code. Slots need to differ only within a unit. */
static void move_from_zero(Elf *elf, uint64_t slots)
{
    const unsigned char width = gelf_getclass(elf) == ELFCLASS32 ? 4 : 8;
    const unsigned char pattern[11] = {0, (unsigned char)(1 + width), 2};
    const bool big_endian = elf_getident(elf, NULL)[EI_DATA] == ELFDATA2MSB;
    unsigned moved = 0;
    size_t names = 0;
    GElf_Shdr header;

    elf_getshdrstrndx(elf, &names);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (!gelf_getshdr(section, &header) ||
            g_strcmp0(elf_strptr(elf, names, header.sh_name), ".debug_line"))
            continue;

        Elf_Data *data = elf_getdata(section, NULL);
        for (char *at = data ? data->d_buf : NULL; at;) {
            uint64_t slot = slots + (uint64_t)(moved++ % SLOTS) * SLOT_SIZE;

            at = memmem(at, data->d_size - (size_t)(at - (char *)data->d_buf), pattern, 3U + width);
            for (unsigned i = 0; at && i < width; i++)
                at[3 + (big_endian ? width - 1 - i : i)] = (char)(slot >> 8 * i);
        }
    }
}

/* A compiler keeps a path as it was given. That may start from the folder in which it ran, and
 * programs that show the source cannot know that folder. */
static const char *keep_path(GStringChunk *text, Dwarf_Die *unit, const char *file)
{
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    g_autofree char *whole =
        folder && *folder == '/' && *file != '/' ? g_build_filename(folder, file, NULL) : NULL;
    g_autofree char *valid = g_utf8_make_valid(whole ? whole : file, -1);

    return g_string_chunk_insert_const(text, valid);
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
            kept = keep_path(text, unit, file);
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

/* The compiler's copies of a function have names such as filter.constprop.0. */
static int note_declaration(Dwarf_Die *function, void *user)
{
    struct at_zero *zero = user;
    Dwarf_Attribute attribute;
    const char *name =
        dwarf_formstring(dwarf_attr_integrate(function, DW_AT_linkage_name, &attribute));
    size_t length = strcspn(zero->name, ".");
    Dwarf_Addr address;

    name = name ? name : dwarf_diename(function);
    if (name && !strncmp(name, zero->name, length) && !name[length] &&
        !dwarf_lowpc(function, &address) && !address)
        dwarf_decl_line(function, &zero->declared);
    return DWARF_CB_OK;
}

/* A run of lines is the function's if it begins just after its declaration. The right length
 * settles a tie, and is all there is to go by for assembly. */
static void consider(struct at_zero *zero, const struct line *lines, unsigned count)
{
    uint64_t length = lines[count - 1].address - lines->address;
    unsigned distance = lines->number - (unsigned)zero->declared;
    unsigned score = length == zero->size;

    if (zero->declared && distance < UINT16_MAX)
        score += 2 * (UINT16_MAX - distance);
    if (!score || score < zero->score)
        return;
    zero->tied = score == 1 && zero->score == 1;
    zero->score = score;
    g_array_set_size(zero->best, 0);
    g_array_append_vals(zero->best, lines, count);
    for (unsigned i = 0; i < count; i++)
        g_array_index(zero->best, struct line, i).address -= lines->address;
}

/* A unit's lines begin at index `from`, and are in rising order. */
static void search_slots(const GArray *all, unsigned from, uint64_t slots, struct at_zero *zero)
{
    const struct line *lines = (const struct line *)(void *)all->data;

    for (unsigned first = from, end = from + 1; end <= all->len; end++) {
        if (end < all->len && lines[end].address / SLOT_SIZE == lines[first].address / SLOT_SIZE)
            continue;
        if (lines[first].address - slots < SLOT_RANGE)
            consider(zero, lines + first, end - first);
        first = end;
    }
}

GArray *lines_read(Elf *elf, const char *name_at_zero, uint64_t size, GStringChunk *text)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(struct line));
    g_autoptr(GArray) best = g_array_new(FALSE, FALSE, sizeof(struct line));
    struct at_zero zero = {.name = name_at_zero, .size = size, .best = best};
    Dwarf *dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL);
    uint64_t slots = first_slot(elf);
    Dwarf_CU *unit = NULL;
    Dwarf_Die die;
    uint8_t type;

    if (!dwarf)
        return all;
    move_from_zero(elf, slots);
    while (!dwarf_get_units(dwarf, unit, &unit, NULL, &type, &die, NULL)) {
        unsigned from = all->len;

        if (!die.addr)
            continue;
        read_unit(all, &die, text);
        if (name_at_zero) {
            zero.declared = 0;
            dwarf_getfuncs(&die, note_declaration, &zero, 0);
            search_slots(all, from, slots, &zero);
        }
    }
    dwarf_end(dwarf);
    if (!zero.tied)
        g_array_append_vals(all, best->data, best->len);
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
