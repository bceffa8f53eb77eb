/* An input is a list of changes to the stored image and to its program's descriptors. What the
 * reader accepts must give a dump that the tool can read. */
#include <stdlib.h>
#include <string.h>

#include "read/decode.h"
#include "replica/replica.h"

#ifndef STORED
#define STORED "tests/probe/image-1"
#endif

#define STORED_AT 0x81000000U
#define CHANGE 7 /* bytes: its kind, two for the place, four for the value */

static struct firmware *firmware;
static char *stored;
static gsize stored_size;

/* The stored program is big-endian. */
static void put_word(uint8_t *at, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> (24 - 8 * i));
}

static void decode(void *user, struct dump *dump)
{
    (void)user;
    profile_free(decode_dump(dump));
    dump_free(dump);
}

/* Returns whether the reader accepts it. */
static bool read_image(uint8_t *image, size_t size)
{
    g_autoptr(GHashTable) regions = g_hash_table_new(NULL, NULL);
    g_autoptr(GError) error = NULL;
    struct pauses pauses = {.regions = regions};
    struct replica_request request = {firmware, memory_new(firmware, NULL), .pauses = &pauses};

    memory_add_image(request.memory, STORED_AT, g_bytes_new(image, size));

    struct replica *replica = replica_load(&request, &error);
    g_autoptr(GString) dump = replica ? replica_dump(replica, &error) : NULL;
    if (!dump == !error)
        abort();
    if (dump) {
        struct log *log = log_new(decode, NULL);

        log_feed(log, dump->str, dump->len);
        log_close(log);
    }
    replica_free(replica);
    memory_free(request.memory);
    return dump;
}

/* The descriptors lie among these constants. */
static const struct section *constants(void)
{
    return firmware_section(firmware, firmware_symbol(firmware, "cyclet_layout")->address);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t length)
{
    if (!firmware) {
        firmware = firmware_open(STORED "/program.elf", NULL);
        if (!firmware || !g_file_get_contents(STORED "/ram.bin", &stored, &stored_size, NULL) ||
            !read_image((uint8_t *)stored, stored_size))
            abort();
    }

    const struct range *layout = firmware_symbol(firmware, "cyclet_layout");
    uint8_t *flash = (uint8_t *)constants()->bytes;
    g_autofree uint8_t *flash_before = g_memdup2(flash, constants()->range.size);
    g_autofree uint8_t *image = g_memdup2(stored, stored_size);
    size_t size = stored_size;

    for (; length >= CHANGE; length -= CHANGE, input += CHANGE) {
        size_t place = (size_t)input[1] << 8 | input[2];
        uint8_t *word = image + place * 4 % (stored_size & ~(size_t)3);
        uint32_t value = (uint32_t)firmware_number(firmware, input + 3, 4);

        switch (input[0] % 8) {
        case 0:
            put_word(word, value);
            break;
        case 1: /* a pointer into the image */
            put_word(word, (uint32_t)(STORED_AT + (uint64_t)value * 4 % stored_size));
            break;
        case 2: /* one that some other word holds */
            memmove(word, image + (size_t)value * 4 % (stored_size & ~(size_t)3), 4);
            break;
        case 3:
            put_word(word, 0);
            break;
        case 4:
            image[place % stored_size] = input[3];
            break;
        case 5:
            flash[layout->address - constants()->range.address + place % layout->size] = input[3];
            break;
        case 6:
            flash[place % constants()->range.size] = input[3];
            break;
        default:
            size = place % stored_size;
        }
    }
    (void)read_image(image, size);
    memcpy(flash, flash_before, constants()->range.size);
    return 0;
}
