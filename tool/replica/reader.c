#include "replica/reader.h"

#include <inttypes.h>
#include <string.h>

#include "benchmark/units.h"
#include "gate/timer.h"
#include "model/profile.h"
#include "profile/sampler.h"
#include "tasks/account.h"
#include "trace/timeline.h"
#include "watch/deadline.h"

#define ABSENT UINT32_MAX
#define MOST_TEXT_MIB 64

enum kind {
    KIND_BOOL,
    KIND_U8,
    KIND_U16,
    KIND_U32,
    KIND_U64,
    KIND_TEXT, /* the last that is copied */
    KIND_WORD, /* the last that has a width */
    KIND_PART,
    KIND_SIZE,
    KIND_VALUE,
    KIND_GONE,
    KIND_FAR_PART, /* these take two bytes */
    KIND_FAR_SIZE
};

/* Where the host has a member that is copied. The other kinds may be of records that it cannot see.
 */
#define HOST_BOOL offsetof
#define HOST_U8 offsetof
#define HOST_U16 offsetof
#define HOST_U32 offsetof
#define HOST_U64 offsetof
#define HOST_TEXT offsetof
#define HOST_WORD(type, member) 0
#define HOST_PART HOST_WORD
#define HOST_SIZE HOST_WORD
#define HOST_VALUE HOST_WORD
#define HOST_GONE HOST_WORD
#define HOST_FAR_PART HOST_WORD
#define HOST_FAR_SIZE HOST_WORD
#define DESCRIBE(kind, record, member) \
    {KIND_##kind, #record, HOST_##kind(struct cyclet_##record, member)},

static const struct {
    enum kind kind;
    const char *record;
    size_t host;
} fields[FIELDS] = {ALL_LAYOUTS(DESCRIBE)};

#define ONE_MORE(kind, record, member) +1
#define AND_NEXT(length) (length),

static const unsigned list_lengths[CYCLET_LAYOUT_OWNERS] = {EACH_LAYOUT(AND_NEXT, ONE_MORE)};

/* The fields of one record form a ring. */
static unsigned next_in_record(unsigned field)
{
    static unsigned next[FIELDS]; /* plus 1 */

    for (unsigned i = field + 1; !next[field]; i++)
        if (!strcmp(fields[i % FIELDS].record, fields[field].record))
            next[field] = i % FIELDS + 1;
    return next[field] - 1;
}

static unsigned width_of(const struct replica *r, unsigned field)
{
    static const unsigned widths[] = {1, 1, 2, 4, 8};
    enum kind kind = fields[field].kind;

    return kind <= KIND_U64 ? widths[kind] : kind <= KIND_WORD ? r->request.firmware->word : 0;
}

unsigned read_layout(struct replica *r, uint64_t address)
{
    struct memory *memory = r->request.memory;
    struct record head = memory_constant(memory, (struct range){address, 2}, "a layout", &r->error);
    unsigned owner = head.bytes ? head.bytes[0] : CYCLET_LAYOUT_OWNERS;

    if (owner >= CYCLET_LAYOUT_OWNERS)
        return owner;

    struct record list =
        memory_constant(memory, (struct range){address + 2, head.bytes[1]}, "a layout", &r->error);
    unsigned field = 0;
    for (unsigned i = 0; i < owner; i++)
        field += list_lengths[i];
    for (unsigned left = list_lengths[owner], at = 0; left--; field++) {
        bool far = fields[field].kind >= KIND_FAR_PART;

        if (at + far < list.range.size && list.bytes[at + far] != CYCLET_LAYOUT_NONE)
            r->entries[field] = list.bytes[at] + (far ? 256U * list.bytes[at + 1] : 0);
        at += 1U + far;
    }
    return owner;
}

bool has_entry(const struct replica *r, enum field field)
{
    return r->entries[field] != ABSENT;
}

uint64_t entry_of(const struct replica *r, enum field field)
{
    return has_entry(r, field) ? r->entries[field] : 0;
}

uint64_t extent_of(const struct replica *r, enum field field)
{
    uint64_t extent = 0;
    unsigned each = field;

    do {
        if (r->entries[each] != ABSENT && width_of(r, each))
            extent = MAX(extent, r->entries[each] + width_of(r, each));
    } while ((each = next_in_record(each)) != field);
    return extent;
}

uint64_t extent_with(const struct replica *r, enum field array, uint64_t count, uint64_t size)
{
    return MAX(extent_of(r, array), entry_of(r, array) + count * size);
}

struct record read_record(struct replica *r, uint64_t address, uint64_t size, const char *what)
{
    return memory_record(r->request.memory, (struct range){address, size}, what, &r->error);
}

struct record read_variable(struct replica *r, const char *name)
{
    const struct range *range = firmware_symbol(r->request.firmware, name);

    return range ? read_record(r, range->address, range->size, name)
                 : (struct record){.instants = EVERY_INSTANT};
}

struct record read_listed(struct replica *r, GHashTable **seen, uint64_t address, uint64_t size,
                          const char *what)
{
    if (!*seen)
        *seen = g_hash_table_new(NULL, NULL);
    if (address && !g_hash_table_add(*seen, GSIZE_TO_POINTER(address)))
        fail(&r->error, FAILURE_CORRUPT, "a pointer to %s loops back to 0x%" PRIx64, what, address);
    return address && !r->error ? read_record(r, address, size, what) : (struct record){0};
}

struct record part_at(struct replica *r, struct record record, uint64_t offset)
{
    if (!record.bytes || !expect(r, offset <= record.range.size, record, "a record"))
        return (struct record){0};
    record.range.address += offset;
    record.range.size -= offset;
    record.bytes += offset;
    return record;
}

struct record part_of(struct replica *r, struct record record, enum field field, uint64_t offset)
{
    return r->entries[field] == ABSENT ? (struct record){.instants = record.instants}
                                       : part_at(r, record, r->entries[field] + offset);
}

uint64_t number_at(struct replica *r, struct record record, unsigned width)
{
    if (!record.bytes || !expect(r, width <= record.range.size, record, "a record"))
        return 0;
    return firmware_number(r->request.firmware, record.bytes, width);
}

uint64_t number_of(struct replica *r, struct record record, enum field field)
{
    return number_at(r, part_of(r, record, field, 0), width_of(r, field));
}

const char *text_at(struct replica *r, uint64_t address)
{
    const char *text =
        address && !r->error ? memory_text(r->request.memory, address, &r->error) : NULL;

    r->text_size += text ? strlen(text) : 0;
    if (r->text_size >> 20 >= MOST_TEXT_MIB)
        fail(&r->error, FAILURE_CORRUPT, "the names pass the limit of %d MiB", MOST_TEXT_MIB);
    return text;
}

static void copy_member(struct replica *r, void *to, struct record record, enum field field)
{
    uint64_t value = number_of(r, record, field);

    switch (fields[field].kind) {
    case KIND_BOOL:
        *(bool *)to = value;
        break;
    case KIND_U8:
        *(uint8_t *)to = (uint8_t)value;
        break;
    case KIND_U16:
        *(uint16_t *)to = (uint16_t)value;
        break;
    case KIND_U32:
        *(uint32_t *)to = (uint32_t)value;
        break;
    case KIND_U64:
        *(uint64_t *)to = value;
        break;
    default:
        *(const char **)to = text_at(r, value);
    }
}

void copy_members(struct replica *r, void *to, struct record record, enum field field)
{
    unsigned each = field;

    do {
        if (fields[each].kind <= KIND_TEXT && r->entries[each] != ABSENT)
            copy_member(r, (char *)to + fields[each].host, record, (enum field)each);
    } while ((each = next_in_record(each)) != field);
}

bool expect(struct replica *r, bool condition, struct record record, const char *what)
{
    if (!condition)
        fail(&r->error, FAILURE_CORRUPT, "%s at 0x%" PRIx64 " is corrupt", what,
             record.range.address);
    return condition && !r->error;
}

bool expect_room(struct replica *r, const void *made)
{
    if (!made)
        fail(&r->error, FAILURE_CORRUPT,
             "pointers are corrupt: they lead to more records than the memory holds");
    return made && !r->error;
}

void *own(struct replica *r, size_t size)
{
    void *block = g_malloc0(MAX(size, 1));

    g_ptr_array_add(r->owned, block);
    return block;
}

void note_mid_mark(struct replica *r)
{
    r->mid_mark = true;
    if (r->request.patient && !r->counts_halt) /* or a flag is better than more halts */
        fail(&r->error, FAILURE_MID_MARK, "the target is in the middle of a mark");
}

void flag_torn(struct replica *r, struct cyclet_node *node)
{
    node->flags |= FLAG_TORN;
    r->torn = true;
}
