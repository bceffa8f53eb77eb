#include "elf/symbols.h"

#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "elf/symbols_lines.h"
#include "util/complain.h"

/* Source: the Itanium C++ ABI. The C++ library has it, and no C header declares it. */
char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

#define LANDMARKS 3
/* Dumps of version 0.1.0 give the address of this function as their code. */
#define FIRST_RELEASE_CODE "cyclet_careful"

static const char *const landmark_names[LANDMARKS] = {"cyclet_image_code", "cyclet_image_constant",
                                                      "cyclet_image_variable"};

struct function {
    uint64_t start, size;
    const char *name, *linked_name;
    unsigned char binding;
    bool typed;           /* as a function; assembly often has bare labels */
    uint64_t section_end; /* which bounds one that has no size */
};

struct symbols {
    GArray *functions; /* by address, one for each */
    GArray *lines;     /* NULL if there are no symbols */
    GHashTable *uses;  /* how many functions have each name */
    GStringChunk *text;
    uint64_t landmarks[LANDMARKS];
    unsigned found;     /* a bit for each of those */
    uint64_t code_mask; /* clears the bit that says Thumb, MIPS16 or microMIPS */
    uint64_t word_mask;
    uint64_t entry, build;
    bool movable;
    uint64_t bias;
};

static const char *readable(struct symbols *symbols, const char *name)
{
    g_autofree char *plain =
        g_str_has_prefix(name, "_Z") ? __cxa_demangle(name, NULL, NULL, NULL) : NULL;
    g_autofree char *valid = g_utf8_make_valid(plain ? plain : name, -1);

    return g_string_chunk_insert_const(symbols->text, valid);
}

/* Arm and RISC-V mark kinds of code with symbols that begin with $. */
static void add_function(struct symbols *symbols, Elf *elf, const GElf_Sym *symbol,
                         const char *name)
{
    struct function function = {.start = symbol->st_value & symbols->code_mask,
                                .size = symbol->st_size,
                                .binding = GELF_ST_BIND(symbol->st_info),
                                .typed = GELF_ST_TYPE(symbol->st_info) == STT_FUNC};
    GElf_Shdr section;

    if (!function.typed && (GELF_ST_TYPE(symbol->st_info) != STT_NOTYPE || *name == '$' ||
                            g_str_has_prefix(name, ".L")))
        return;
    if (!function.typed || !function.size) {
        if (!gelf_getshdr(elf_getscn(elf, symbol->st_shndx), &section) ||
            !(section.sh_flags & SHF_EXECINSTR) ||
            function.start - section.sh_addr >= section.sh_size)
            return;
        function.section_end = section.sh_addr + section.sh_size;
    }
    function.name = readable(symbols, name);
    function.linked_name = g_string_chunk_insert_const(symbols->text, name);
    g_array_append_val(symbols->functions, function);
}

static void read_table(struct symbols *symbols, Elf *elf, Elf_Data *data, size_t names)
{
    GElf_Sym symbol;

    for (int i = 0; gelf_getsym(data, i, &symbol); i++) {
        const char *name = elf_strptr(elf, names, symbol.st_name);

        if (!name || !*name || symbol.st_shndx == SHN_UNDEF)
            continue;
        for (unsigned j = 0; j < LANDMARKS; j++) {
            if (!strcmp(name, landmark_names[j]) || (!j && !strcmp(name, FIRST_RELEASE_CODE))) {
                symbols->landmarks[j] = symbol.st_value;
                symbols->found |= 1U << j;
            }
        }
        add_function(symbols, elf, &symbol, name);
    }
}

/* Of several names for one address, a bare label tells least, and then a weak name. */
static gint compare_functions(gconstpointer a, gconstpointer b)
{
    const struct function *one = a;
    const struct function *other = b;

    if (one->start != other->start)
        return one->start < other->start ? -1 : 1;
    if (!one->size != !other->size)
        return one->size ? -1 : 1;
    if (one->typed != other->typed)
        return one->typed ? -1 : 1;
    if ((one->binding == STB_WEAK) != (other->binding == STB_WEAK))
        return one->binding == STB_WEAK ? 1 : -1;
    return one->binding != other->binding ? other->binding - one->binding
                                          : strcmp(one->name, other->name);
}

/* Whether a symbol only marks a place in the function before it. */
static bool is_inside(const struct function *symbol, const struct function *before)
{
    if (symbol->start == before->start)
        return true;
    if (symbol->typed)
        return false;
    if (before->size)
        return symbol->start - before->start < before->size;
    return before->typed && symbol->binding == STB_LOCAL && symbol->start < before->section_end;
}

/* Leaves functions that do not overlap. In libgcc one often runs on into the next. */
static void drop_aliases(struct symbols *symbols)
{
    struct function *all = (struct function *)(void *)symbols->functions->data;
    unsigned kept = 0;
    uint64_t reach = 0;

    g_array_sort(symbols->functions, compare_functions);
    for (unsigned i = 0; i < symbols->functions->len; i++) {
        unsigned uses = GPOINTER_TO_UINT(g_hash_table_lookup(symbols->uses, all[i].name));

        if (kept && is_inside(&all[i], &all[kept - 1]))
            continue;
        all[kept++] = all[i];
        g_hash_table_insert(symbols->uses, (gpointer)all[i].name, GUINT_TO_POINTER(uses + 1));
    }
    for (unsigned i = 0; i < kept; i++) {
        reach = MAX(reach, all[i].start + all[i].size);

        uint64_t end = all[i].size ? reach : all[i].section_end;
        all[i].size = MIN(end, i + 1 < kept ? all[i + 1].start : UINT64_MAX) - all[i].start;
    }
    g_array_set_size(symbols->functions, kept);
}

static uint64_t build_of(Elf *elf)
{
    const void *id;
    ssize_t length = dwelf_elf_gnu_build_id(elf, &id);
    uint64_t build = 0;

    for (ssize_t i = 0; i < MIN(length, 8); i++)
        build = build << 8 | ((const unsigned char *)id)[i];
    return build;
}

/* Returns NULL, or what is wrong with the file. */
static const char *read_elf(struct symbols *symbols, Elf *elf, const char *path)
{
    GElf_Ehdr header;
    GElf_Shdr table;
    size_t sections = 0;

    if (!elf || !gelf_getehdr(elf, &header))
        return "not an ELF file: --elf takes the linker's output, not a .bin or .hex made from it";
    if (header.e_type != ET_EXEC && header.e_type != ET_DYN)
        return "not a linked program";
    if (elf_getshdrnum(elf, &sections) || (header.e_shoff && !sections))
        return "the ELF file is cut short or damaged";
    symbols->entry = header.e_entry;
    symbols->build = build_of(elf);
    symbols->movable = header.e_type == ET_DYN;
    symbols->word_mask = gelf_getclass(elf) == ELFCLASS32 ? UINT32_MAX : UINT64_MAX;
    symbols->code_mask = ~(uint64_t)(header.e_machine == EM_ARM || header.e_machine == EM_MIPS);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        if (gelf_getshdr(section, &table) && table.sh_type == SHT_SYMTAB)
            read_table(symbols, elf, elf_getdata(section, NULL), table.sh_link);
    if (!symbols->functions->len) {
        complain("warning: %s is stripped, so addresses stay: give the file as it was linked",
                 path);
        return NULL;
    }
    drop_aliases(symbols);

    const struct function *first = &g_array_index(symbols->functions, struct function, 0);
    symbols->lines =
        lines_read(elf, first->start ? NULL : first->linked_name, first->size, symbols->text);
    if (!symbols->lines->len)
        complain("warning: %s has no line numbers: compile with -g", path);
    return NULL;
}

struct symbols *symbols_open(const char *path)
{
    struct symbols *symbols = g_new0(struct symbols, 1);
    int fd = open(path, O_RDONLY | O_NOCTTY | O_NONBLOCK);
    const char *fault = fd < 0 && errno != ENOENT ? g_strerror(errno) : NULL;

    symbols->functions = g_array_new(FALSE, FALSE, sizeof(struct function));
    symbols->uses = g_hash_table_new(NULL, NULL);
    symbols->text = g_string_chunk_new(4096);
    if (fd >= 0) {
        elf_version(EV_CURRENT);

        Elf *elf = elf_begin(fd, ELF_C_READ, NULL);
        fault = read_elf(symbols, elf, path);
        elf_end(elf);
        close(fd);
    } else if (!fault) {
        complain("warning: there is no %s, so addresses stay: give the linker's output", path);
    }
    if (!fault)
        return symbols;
    complain("%s: %s", path, fault);
    symbols_free(symbols);
    return NULL;
}

void symbols_free(struct symbols *symbols)
{
    if (!symbols)
        return;
    if (symbols->lines)
        g_array_unref(symbols->lines);
    g_array_unref(symbols->functions);
    g_hash_table_unref(symbols->uses);
    g_string_chunk_free(symbols->text);
    g_free(symbols);
}

static bool landmarks_agree(struct symbols *symbols, const struct landmarks *landmarks)
{
    const uint64_t seen[LANDMARKS] = {landmarks->code, landmarks->constant, landmarks->variable};

    symbols->bias = symbols->movable ? seen[1] - symbols->landmarks[1] : 0;
    for (unsigned i = 0; i < LANDMARKS; i++) {
        uint64_t mask = symbols->word_mask & (i ? UINT64_MAX : symbols->code_mask);

        if ((seen[i] & ~symbols->word_mask) ||
            (((seen[i] - symbols->bias) ^ symbols->landmarks[i]) & mask))
            return false;
    }
    return true;
}

/* On Linux the file may be a program that uses the shared library, and has no landmarks, or a
 * shared object that has them and is not the program. */
const char *symbols_place(struct symbols *symbols, const struct landmarks *landmarks)
{
    static const char elsewhere[] = "its code or data lies elsewhere";

    if (!symbols->lines)
        return NULL;
    if (symbols->found == (1U << LANDMARKS) - 1) {
        if (!landmarks_agree(symbols, landmarks))
            return elsewhere;
    } else if (landmarks->entry) {
        symbols->bias = landmarks->bias;
        if (symbols->entry + symbols->bias != landmarks->entry)
            return elsewhere;
    } else {
        return "it neither samples nor has instrumented functions";
    }
    if (landmarks->build && symbols->bias == landmarks->bias && symbols->build != landmarks->build)
        return "its build ID differs";
    return NULL;
}

static const struct function *function_at(const struct symbols *symbols, uint64_t address)
{
    unsigned count = count_up_to(symbols->functions, address);
    const struct function *function =
        count ? &g_array_index(symbols->functions, struct function, count - 1) : NULL;

    return function && address - function->start < function->size ? function : NULL;
}

/* Static functions of one name are told apart by where they are. */
static const char *name_of(struct symbols *symbols, const struct function *function)
{
    struct spot spot = {0};

    if (GPOINTER_TO_UINT(g_hash_table_lookup(symbols->uses, function->name)) == 1)
        return function->name;
    lines_find(symbols->lines, function->start, true, &spot);

    g_autofree char *file = spot.file ? g_path_get_basename(spot.file) : NULL;
    g_autofree char *name =
        file ? g_strdup_printf("%s (%s)", function->name, file)
             : g_strdup_printf("%s (0x%" PRIx64 ")", function->name, function->start);
    return g_string_chunk_insert_const(symbols->text, name);
}

static uint64_t as_linked(const struct symbols *symbols, uint64_t address)
{
    return (address - symbols->bias) & symbols->word_mask & symbols->code_mask;
}

struct spot symbols_find(struct symbols *symbols, uint64_t address)
{
    const struct function *function = function_at(symbols, as_linked(symbols, address));
    struct spot spot = {.function = function ? name_of(symbols, function) : NULL};

    if (symbols->lines)
        lines_find(symbols->lines, as_linked(symbols, address), false, &spot);
    return spot;
}

bool symbols_find_entry(struct symbols *symbols, uint64_t address, struct spot *spot)
{
    const struct function *function = function_at(symbols, as_linked(symbols, address));

    *spot = (struct spot){0};
    if (!function)
        return true;
    spot->function = name_of(symbols, function);
    lines_find(symbols->lines, function->start, true, spot);
    return function->start == as_linked(symbols, address);
}

bool symbols_function(const struct symbols *symbols, unsigned index, struct extent *extent)
{
    if (index >= symbols->functions->len)
        return false;

    const struct function *function = &g_array_index(symbols->functions, struct function, index);
    *extent = (struct extent){function->start, function->start + function->size, function->name};
    return true;
}
