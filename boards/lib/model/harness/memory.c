#include "memory.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libelf.h>
#include <stdlib.h>
#include <string.h>

static struct ram {
    uint32_t base, size;
    uint8_t *bytes;
} rams[6];
static unsigned ram_count;
static uint32_t physical_mask = UINT32_MAX, uncached_bit;
static Elf *elf;

void memory_set_mapping(uint32_t address_mask, uint32_t uncached)
{
    physical_mask = address_mask;
    uncached_bit = uncached;
}

void memory_add_ram(uint32_t base, uint32_t size)
{
    struct ram *ram = &rams[ram_count++];

    *ram = (struct ram){base & physical_mask, size, calloc(size, 1)};
    if (!ram->bytes)
        machine_fail("%s", strerror(errno));
    machine_check(uc_mem_map_ptr(machine.uc, ram->base, size, UC_PROT_ALL, ram->bytes));
}

void memory_add_device(uint32_t base, uint32_t size, uc_cb_mmio_read_t read,
                       uc_cb_mmio_write_t write)
{
    machine_check(uc_mmio_map(machine.uc, base & physical_mask, size, read, NULL, write, NULL));
}

static uint8_t *find(uint32_t address, uint32_t size)
{
    for (const struct ram *ram = rams; ram < rams + ram_count; ram++) {
        uint32_t offset = (address & physical_mask) - ram->base;
        if ((uint64_t)offset + size <= ram->size)
            return ram->bytes + offset;
    }
    return NULL;
}

bool memory_is_cached(uint32_t address)
{
    return !(address & uncached_bit) && find(address, 1);
}

uint8_t *memory_at(uint32_t address, uint32_t size)
{
    uint8_t *bytes = find(address, size);

    if (!bytes)
        machine_fail("no RAM is at address 0x%08" PRIx32, address);
    return bytes;
}

uint32_t memory_word(uint32_t address)
{
    uint32_t word;

    memcpy(&word, memory_at(address, sizeof word), sizeof word);
    return machine.big_endian ? be32toh(word) : le32toh(word);
}

void memory_set_word(uint32_t address, uint32_t value)
{
    uint32_t word = machine.big_endian ? htobe32(value) : htole32(value);

    memcpy(memory_at(address, sizeof word), &word, sizeof word);
}

void image_open(const char *path, unsigned elf_machine)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);

    if (file < 0)
        machine_fail("%s: %s", path, strerror(errno));
    elf_version(EV_CURRENT);
    elf = elf_begin(file, ELF_C_READ, NULL);
    const Elf32_Ehdr *header = elf32_getehdr(elf);
    if (!header || header->e_machine != elf_machine || header->e_type != ET_EXEC)
        machine_fail("%s is not a 32-bit ELF executable for this chip", path);
    machine.big_endian = header->e_ident[EI_DATA] == ELFDATA2MSB;
}

struct image image_load(void)
{
    const Elf32_Ehdr *header = elf32_getehdr(elf);
    const Elf32_Phdr *segments = elf32_getphdr(elf);
    struct image image = {header->e_entry, UINT32_MAX, 0};

    for (unsigned i = 0; segments && i < header->e_phnum; i++) {
        const Elf32_Phdr *segment = &segments[i];
        if (segment->p_type != PT_LOAD || !segment->p_filesz)
            continue;
        Elf_Data *data =
            elf_getdata_rawchunk(elf, segment->p_offset, segment->p_filesz, ELF_T_BYTE);
        if (!data)
            machine_fail("the image is damaged: %s", elf_errmsg(-1));
        memcpy(memory_at(segment->p_paddr, segment->p_filesz), data->d_buf, segment->p_filesz);
    }
    for (Elf_Scn *scan = elf_nextscn(elf, NULL); scan; scan = elf_nextscn(elf, scan)) {
        const Elf32_Shdr *section = elf32_getshdr(scan);
        if (!section || (section->sh_flags & (SHF_EXECINSTR | SHF_WRITE)) != SHF_EXECINSTR)
            continue;
        if (section->sh_addr < image.code_start)
            image.code_start = section->sh_addr;
        if (section->sh_addr + section->sh_size > image.code_end)
            image.code_end = section->sh_addr + section->sh_size;
    }
    if (image.code_end <= image.code_start)
        machine_fail("the image has no code");
    return image;
}
