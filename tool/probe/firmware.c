#include "probe/firmware.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

static void read_symbols(struct firmware *firmware, Elf_Data *data, size_t names)
{
    GElf_Sym symbol;

    for (int i = 0; gelf_getsym(data, i, &symbol); i++) {
        const char *name = elf_strptr(firmware->elf, names, symbol.st_name);
        struct range range = {symbol.st_value, symbol.st_size};

        if (name && g_str_has_prefix(name, "cyclet_") && symbol.st_shndx != SHN_UNDEF &&
            GELF_ST_TYPE(symbol.st_info) != STT_TLS)
            g_hash_table_insert(firmware->symbols, (gpointer)name, g_memdup2(&range, sizeof range));
    }
}

static void read_section(struct firmware *firmware, Elf_Scn *handle, const GElf_Shdr *header)
{
    const Elf_Data *data = header->sh_type == SHT_NOBITS ? NULL : elf_rawdata(handle, NULL);
    struct section section = {{header->sh_addr, header->sh_size},
                              data && data->d_size == header->sh_size ? data->d_buf : NULL,
                              header->sh_flags & SHF_WRITE};
    size_t names = 0;

    g_array_append_val(firmware->sections, section);
    if (section.bytes && !elf_getshdrstrndx(firmware->elf, &names) &&
        !g_strcmp0(elf_strptr(firmware->elf, names, header->sh_name), ".note.gnu.build-id"))
        firmware->build_id = section.range;
}

/* Returns NULL, or what is wrong with the file. */
static const char *read_firmware(struct firmware *firmware)
{
    GElf_Ehdr header;
    GElf_Shdr section;
    bool has_symbols = false;

    if (!firmware->elf || !gelf_getehdr(firmware->elf, &header))
        return "not an ELF file: --elf takes the linker's output, not a .bin or .hex made from it";
    if (header.e_type != ET_EXEC)
        return "not a program that is linked for fixed addresses, as firmware is";
    firmware->word = gelf_getclass(firmware->elf) == ELFCLASS32 ? 4 : 8;
    firmware->big = header.e_ident[EI_DATA] == ELFDATA2MSB;
    firmware->arm = header.e_machine == EM_ARM || header.e_machine == EM_AARCH64;
    for (Elf_Scn *handle = NULL; (handle = elf_nextscn(firmware->elf, handle));) {
        if (!gelf_getshdr(handle, &section))
            continue;
        if (section.sh_type == SHT_SYMTAB) {
            read_symbols(firmware, elf_getdata(handle, NULL), section.sh_link);
            has_symbols = true;
        } else if ((section.sh_flags & SHF_ALLOC) && !(section.sh_flags & SHF_TLS)) {
            read_section(firmware, handle, &section);
        }
    }
    if (!has_symbols)
        return "it has no symbols, as it is stripped or cut short: give the file as it was linked";
    if (!firmware_symbol(firmware, "cyclet_layout"))
        return "it does not start cyclet, or has release 0.1.0, which a probe cannot read";
    return NULL;
}

struct firmware *firmware_open(const char *path, GError **error)
{
    int fd = open(path, O_RDONLY | O_NOCTTY | O_NONBLOCK);

    if (fd < 0) {
        fail(error, FAILURE_FINAL, "%s: %s", path, g_strerror(errno));
        return NULL;
    }

    struct firmware *firmware = g_new0(struct firmware, 1);
    firmware->path = path;
    firmware->sections = g_array_new(FALSE, FALSE, sizeof(struct section));
    firmware->symbols = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    elf_version(EV_CURRENT);
    firmware->elf = elf_begin(fd, ELF_C_READ, NULL);

    /* All that is used later is read now, so a build that replaces the file does no harm. */
    const char *fault = read_firmware(firmware);
    elf_cntl(firmware->elf, ELF_C_FDDONE);
    close(fd);
    if (!fault)
        return firmware;
    fail(error, FAILURE_FINAL, "%s: %s", path, fault);
    firmware_free(firmware);
    return NULL;
}

void firmware_free(struct firmware *firmware)
{
    if (!firmware)
        return;
    g_array_unref(firmware->sections);
    g_hash_table_unref(firmware->symbols);
    elf_end(firmware->elf);
    g_free(firmware);
}

const struct range *firmware_symbol(const struct firmware *firmware, const char *name)
{
    return g_hash_table_lookup(firmware->symbols, name);
}

const struct section *firmware_section(const struct firmware *firmware, uint64_t address)
{
    for (unsigned i = 0; i < firmware->sections->len; i++) {
        const struct section *section = &g_array_index(firmware->sections, struct section, i);

        if (range_holds(section->range, (struct range){address, 1}))
            return section;
    }
    return NULL;
}

uint64_t firmware_number(const struct firmware *firmware, const uint8_t *bytes, unsigned width)
{
    uint64_t number = 0;

    for (unsigned i = 0; i < width; i++)
        number = number << 8 | bytes[firmware->big ? i : width - 1 - i];
    return number;
}
