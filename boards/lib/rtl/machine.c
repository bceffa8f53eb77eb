#include "machine.h"

#include <endian.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "devices.h"

enum {
    WORDS = 4 << 20,
    NOT_RUN = 126
};

static uint32_t memory[WORDS];

void machine_load(int argc, char **argv, bool big_endian)
{
    if (argc < 2)
        errx(NOT_RUN, "no image given");
    FILE *image = fopen(argv[1], "rb");
    if (!image)
        err(NOT_RUN, "%s", argv[1]);
    size_t size = fread(memory, 1, sizeof memory, image);
    if (ferror(image) || getc(image) != EOF)
        errx(NOT_RUN, "%s is unreadable, or larger than the memory", argv[1]);
    (void)fclose(image);
    for (size_t i = 0; i * sizeof *memory < size; i++)
        memory[i] = big_endian ? be32toh(memory[i]) : le32toh(memory[i]);

    /* A run that times out is killed, and what it had printed must not die with it. */
    (void)setvbuf(stdout, NULL, _IONBF, 0);
}

bool machine_read(uint32_t address, uint32_t *word)
{
    bool present = address < sizeof memory;

    *word = present ? memory[address / 4] : 0;
    return present;
}

bool machine_write(uint32_t address, uint32_t word, unsigned lanes)
{
    if (address == DEVICE_EXIT)
        exit((uint8_t)word);
    if (address == DEVICE_CONSOLE || address == DEVICE_ERROR) {
        if (putc((uint8_t)word, address == DEVICE_CONSOLE ? stdout : stderr) == EOF)
            err(NOT_RUN, "console");
        return true;
    }
    if (address >= sizeof memory)
        return false;

    uint32_t mask = 0;
    for (unsigned lane = 0; lane < 4; lane++)
        if (lanes >> lane & 1)
            mask |= 0xffu << 8 * lane;
    memory[address / 4] = (memory[address / 4] & ~mask) | (word & mask);
    return true;
}
