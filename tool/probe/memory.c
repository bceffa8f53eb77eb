#include "probe/memory.h"

#include <inttypes.h>
#include <string.h>

#define WORD 4
#define NEAR 512 /* a gap up to this costs less to read than another request does */
#define SHORT_TEXT 64
#define MOST_CHECKS 3

struct block {
    struct range range;
    GBytes *bytes;
};

struct memory {
    const struct firmware *firmware;
    struct gdb *gdb;
    GArray *readings[MOST_READINGS]; /* of struct block */
    unsigned newest;
    bool still, doubted;
    GArray *variables, *admitted, *wanted, *constants; /* of struct range */
    GHashTable *checked;                               /* the addresses of constants */
};

#define RANGE(array, i) g_array_index(array, struct range, i)

static GArray *ranges_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(struct range));
}

static void clear_block(gpointer block)
{
    g_bytes_unref(((struct block *)block)->bytes);
}

struct memory *memory_new(const struct firmware *firmware, struct gdb *gdb)
{
    struct memory *memory = g_new0(struct memory, 1);

    memory->firmware = firmware;
    memory->gdb = gdb;
    for (unsigned i = 0; i < MOST_READINGS; i++) {
        memory->readings[i] = g_array_new(FALSE, FALSE, sizeof(struct block));
        g_array_set_clear_func(memory->readings[i], clear_block);
    }
    memory->still = !gdb;
    memory->variables = ranges_new();
    memory->admitted = ranges_new();
    memory->wanted = ranges_new();
    memory->constants = ranges_new();
    memory->checked = g_hash_table_new(NULL, NULL);
    return memory;
}

void memory_free(struct memory *memory)
{
    if (!memory)
        return;
    for (unsigned i = 0; i < MOST_READINGS; i++)
        g_array_unref(memory->readings[i]);
    g_array_unref(memory->variables);
    g_array_unref(memory->admitted);
    g_array_unref(memory->wanted);
    g_array_unref(memory->constants);
    g_hash_table_unref(memory->checked);
    g_free(memory);
}

void memory_add_image(struct memory *memory, uint64_t address, GBytes *bytes)
{
    struct block block = {{address, g_bytes_get_size(bytes)}, bytes};

    g_array_append_val(memory->readings[memory->newest], block);
}

/* The bytes in one reading, or NULL. `rest` may be NULL, or gets how many the block has from there.
 */
static const uint8_t *find(const struct memory *memory, unsigned reading, struct range range,
                           uint64_t *rest)
{
    const GArray *blocks = memory->readings[reading];

    for (unsigned i = blocks->len; i--;) {
        const struct block *block = &g_array_index(blocks, struct block, i);
        uint64_t offset = range.address - block->range.address;

        if (!block->range.size || !range_holds(block->range, range))
            continue;
        if (rest)
            *rest = block->range.size - offset;
        return (const uint8_t *)g_bytes_get_data(block->bytes, NULL) + offset;
    }
    return NULL;
}

static const uint8_t *find_newest(const struct memory *memory, struct range range, uint64_t *rest)
{
    const uint8_t *bytes = NULL;

    for (unsigned reading = memory->newest + 1; !bytes && reading--;)
        bytes = find(memory, reading, range, rest);
    return bytes;
}

/* How many bytes from this address on are safe to read. */
static uint64_t safe_bytes(const struct memory *memory, uint64_t address)
{
    const struct section *section = firmware_section(memory->firmware, address);
    uint64_t most = section ? section->range.size - (address - section->range.address) : 0;

    for (unsigned i = 0; i < memory->admitted->len; i++) {
        struct range block = RANGE(memory->admitted, i);

        if (range_holds(block, (struct range){address, 1}))
            most = MAX(most, block.size - (address - block.address));
    }
    return most;
}

/* Adds the words that hold the range to the newest reading. */
static bool fetch(struct memory *memory, struct range range, GError **error)
{
    range.size = (range.address % WORD + range.size + WORD - 1) / WORD * WORD;
    range.address -= range.address % WORD;
    if (range.size > (uint64_t)MOST_BLOCK_MIB << 20)
        return fail(error, FAILURE_CORRUPT, "a block of memory passes the limit of %d MiB",
                    MOST_BLOCK_MIB);

    uint8_t *bytes = g_malloc(range.size);
    if (!gdb_read(memory->gdb, range, bytes, error)) {
        g_free(bytes);
        return false;
    }
    memory_add_image(memory, range.address, g_bytes_new_take(bytes, range.size));
    return true;
}

static gint by_address(gconstpointer a, gconstpointer b)
{
    uint64_t one = ((const struct range *)a)->address;
    uint64_t other = ((const struct range *)b)->address;

    return (one > other) - (one < other);
}

/* Joins ranges that are at most `gap` apart, where that is safe, into ones of up to `most` bytes.
 */
static GArray *joined(const struct memory *memory, GArray *ranges, uint64_t gap, uint64_t most)
{
    GArray *all = ranges_new();

    g_array_sort(ranges, by_address);
    for (unsigned i = 0; i < ranges->len; i++) {
        struct range range = RANGE(ranges, i);
        struct range *last = all->len ? &RANGE(all, all->len - 1) : NULL;
        uint64_t offset = last ? range.address - last->address : 0;

        if (last && offset <= last->size + gap &&
            offset + range.size <= MIN(most, safe_bytes(memory, last->address)))
            last->size = MAX(last->size, offset + range.size);
        else
            g_array_append_val(all, range);
    }
    return all;
}

static bool fetch_all(struct memory *memory, GArray *ranges, GError **error)
{
    g_autoptr(GArray) all = joined(memory, ranges, NEAR, (uint64_t)MOST_BLOCK_MIB << 20);

    for (unsigned i = 0; i < all->len; i++)
        if (!find(memory, memory->newest, RANGE(all, i), NULL) &&
            !fetch(memory, RANGE(all, i), error))
            return false;
    return true;
}

bool memory_begin(struct memory *memory, const GArray *variables, GError **error)
{
    if (!memory->gdb)
        return true;
    for (unsigned i = 0; i < MOST_READINGS; i++)
        g_array_set_size(memory->readings[i], 0);
    memory->newest = 0;
    memory->still = false;
    g_array_set_size(memory->admitted, 0);
    g_array_set_size(memory->wanted, 0);
    g_array_append_vals(g_array_set_size(memory->variables, 0), variables->data, variables->len);
    return fetch_all(memory, memory->variables, error);
}

static bool same_twice(const struct memory *memory, unsigned reading, struct range range,
                       const uint8_t **bytes)
{
    const uint8_t *before = find(memory, reading - 1, range, NULL);

    *bytes = find(memory, reading, range, NULL);
    return before && *bytes && !memcmp(before, *bytes, range.size);
}

bool memory_read_again(struct memory *memory, GError **error)
{
    const uint8_t *bytes;

    if (memory->still || !memory->wanted->len || memory->newest + 1 == MOST_READINGS)
        return false;
    memory->newest++;

    /* Every mark changes its core's record. No server can be trusted to say that a core is halted,
     * but this shows it. */
    if (memory->newest == 1) {
        if (!fetch_all(memory, memory->variables, error))
            return false;
        memory->still = true;
        for (unsigned i = 0; i < memory->variables->len; i++)
            memory->still &= same_twice(memory, 1, RANGE(memory->variables, i), &bytes);
    }

    bool sound = memory->still || fetch_all(memory, memory->wanted, error);
    g_array_set_size(memory->wanted, 0);
    return sound;
}

bool memory_is_still(const struct memory *memory)
{
    return memory->still;
}

void memory_want(struct memory *memory, struct range range)
{
    if (!memory->still && range.size)
        g_array_append_val(memory->wanted, range);
}

static struct record lacking(const struct memory *memory, uint64_t address, const char *what,
                             GError **error)
{
    if (!memory->gdb && safe_bytes(memory, address))
        fail(error, FAILURE_FINAL,
             "the image is too short, or its address is wrong: it lacks %s at 0x%" PRIx64, what,
             address);
    else
        fail(error, FAILURE_CORRUPT,
             "a pointer to %s is corrupt: 0x%" PRIx64 " is outside the program's memory", what,
             address);
    return (struct record){{address, 0}, NULL, 0};
}

struct record memory_latest(struct memory *memory, struct range range, const char *what,
                            GError **error)
{
    const uint8_t *bytes = *error ? NULL : find_newest(memory, range, NULL);

    if (!bytes && !*error && memory->gdb && range.size <= safe_bytes(memory, range.address) &&
        fetch(memory, range, error))
        bytes = find_newest(memory, range, NULL);
    if (!bytes)
        return lacking(memory, range.address, what, error);
    return (struct record){range, bytes, memory->still ? EVERY_INSTANT : 0};
}

struct record memory_record(struct memory *memory, struct range range, const char *what,
                            GError **error)
{
    struct record record = memory_latest(memory, range, what, error);
    const uint8_t *bytes;

    if (!record.bytes || memory->still)
        return record;
    for (unsigned reading = memory->newest; reading; reading--) {
        if (!same_twice(memory, reading, range, &bytes))
            continue;
        if (!record.instants)
            record.bytes = bytes;
        if (!memcmp(bytes, record.bytes, range.size))
            record.instants |= 1U << reading;
    }
    if (!record.instants)
        memory_want(memory, range);
    return record;
}

bool memory_admit(struct memory *memory, struct range block, uint64_t used, GError **error)
{
    if (used > block.size || block.address + block.size < block.address)
        return fail(error, FAILURE_CORRUPT, "the bounds of the memory at 0x%" PRIx64 " are corrupt",
                    block.address);
    if (used > (uint64_t)MOST_BLOCK_MIB << 20)
        return fail(error, FAILURE_CORRUPT,
                    "the memory at 0x%" PRIx64 " is corrupt, or passes the limit of %d MiB",
                    block.address, MOST_BLOCK_MIB);
    g_array_append_val(memory->admitted, block);
    block.size = used;
    return !memory->gdb || !used || find_newest(memory, block, NULL) || fetch(memory, block, error);
}

struct record memory_constant(struct memory *memory, struct range range, const char *what,
                              GError **error)
{
    const struct section *section = firmware_section(memory->firmware, range.address);

    if (!section || !section->bytes || !range_holds(section->range, range)) {
        fail(error, FAILURE_CORRUPT,
             "a pointer to %s is corrupt, or %s is not the program: it has nothing at 0x%" PRIx64,
             what, memory->firmware->path, range.address);
        return (struct record){{range.address, 0}, NULL, 0};
    }
    if (!section->writable && g_hash_table_add(memory->checked, GSIZE_TO_POINTER(range.address)))
        g_array_append_val(memory->constants, range);
    return (struct record){range, section->bytes + (range.address - section->range.address),
                           EVERY_INSTANT};
}

static const char *text_in_copy(const struct memory *memory, uint64_t address)
{
    uint64_t rest = 0;
    const uint8_t *bytes = find_newest(memory, (struct range){address, 1}, &rest);

    return bytes && memchr(bytes, 0, MIN(rest, MOST_TEXT)) ? (const char *)bytes : NULL;
}

const char *memory_text(struct memory *memory, uint64_t address, GError **error)
{
    const struct section *section = firmware_section(memory->firmware, address);
    uint64_t safe = safe_bytes(memory, address);
    const char *text = NULL;

    if (!section || section->writable) {
        text = text_in_copy(memory, address);
        for (uint64_t size = SHORT_TEXT; !text && memory->gdb && safe && size <= MOST_TEXT;
             size *= 8)
            if (!*error && fetch(memory, (struct range){address, MIN(size, safe)}, error))
                text = text_in_copy(memory, address);
    }

    /* Some linker scripts mark flash as writable, and an image of RAM does not have it. */
    bool copied = find_newest(memory, (struct range){address, 1}, NULL);
    if (section && section->bytes && !(section->writable && copied)) {
        uint64_t offset = address - section->range.address;
        uint64_t rest = MIN(section->range.size - offset, MOST_TEXT);
        size_t length = strnlen((const char *)section->bytes + offset, rest);

        if (length < rest)
            text = (const char *)memory_constant(memory, (struct range){address, length + 1},
                                                 "a name", error)
                       .bytes;
    }
    if (!text && (copied || (section && section->bytes)))
        fail(error, FAILURE_CORRUPT, "the name at 0x%" PRIx64 " is corrupt, or has over %d bytes",
             address, MOST_TEXT - 1);
    else if (!text)
        lacking(memory, address, "a name", error);
    return text;
}

void memory_doubt_firmware(struct memory *memory)
{
    memory->doubted = true;
}

bool memory_check_firmware(struct memory *memory, GError **error)
{
    const struct firmware *firmware = memory->firmware;
    g_autoptr(GArray) constants = NULL;
    g_autoptr(GArray) windows = NULL;

    if (firmware->build_id.size)
        (void)memory_constant(memory, firmware->build_id, "the build ID", error);
    constants = g_steal_pointer(&memory->constants);
    memory->constants = ranges_new();
    if (memory->gdb) {
        uint64_t most = memory->gdb->most - (uint64_t)2 * WORD;

        windows = joined(memory, constants, most, most);
        for (unsigned i = 0; i < windows->len; i++)
            if ((i < MOST_CHECKS || memory->doubted ||
                 range_holds(RANGE(windows, i), firmware->build_id)) &&
                !fetch(memory, RANGE(windows, i), error))
                return false;
    }
    for (unsigned i = 0; i < constants->len; i++) {
        struct range range = RANGE(constants, i);
        const uint8_t *found = find_newest(memory, range, NULL);
        const uint8_t *linked = memory_constant(memory, range, "a constant", error).bytes;

        if (found && linked && memcmp(found, linked, range.size) != 0)
            return fail(error, FAILURE_FINAL,
                        "%s is not the program that the target has: they differ at 0x%" PRIx64,
                        firmware->path, range.address);
    }
    return !*error;
}
