/* Reading the target's records by their descriptors, for the files of this folder.
 *
 * The first failure is kept in `error`. After it, every call gives zeroes, so lists end. */
#ifndef TOOL_READER_H
#define TOOL_READER_H

#include "replica/replica.h"
#include "tree/feature.h"

/* In the order of enum cyclet_layout_owner. */
/* clang-format off */
#define EACH_LAYOUT(Y, X) \
    Y(CYCLET_CORE_LAYOUT(X)) Y(CYCLET_TASKS_LAYOUT(X)) Y(CYCLET_WATCHES_LAYOUT(X)) \
    Y(CYCLET_SAMPLES_LAYOUT(X)) Y(CYCLET_IMAGE_LAYOUT(X)) Y(CYCLET_WORST_LAYOUT(X)) \
    Y(CYCLET_DEADLINES_LAYOUT(X)) Y(CYCLET_TIMELINE_LAYOUT(X)) Y(CYCLET_UNITS_LAYOUT(X))
/* clang-format on */
#define AS_IT_IS(...) __VA_ARGS__
#define ALL_LAYOUTS(X) EACH_LAYOUT(AS_IT_IS, X)

#define FIELD(record, member) FIELD_##record##_##member
#define FIELD_CONSTANT(kind, record, member) FIELD(record, member),

enum field {
    ALL_LAYOUTS(FIELD_CONSTANT) FIELDS
};

struct cyclet_context;

struct replica {
    struct replica_request request;
    GError *error;
    uint32_t entries[FIELDS];                     /* UINT32_MAX for one that the target lacks */
    struct record features[CYCLET_LAYOUT_OWNERS]; /* the state of each; no bytes if not in use */
    GPtrArray *owned;                             /* freed with it */
    uint64_t text_size, ring_size;                /* so far, against their limits */
    bool torn;

    /* The target's sizes, and for each pass its offset. */
    uint64_t node_size, extra_size;
    uint64_t *pass_offsets;

    /* The replica's own records, by the target's addresses. */
    GHashTable *nodes, *contexts;

    GHashTable *torn_names; /* of regions that have a torn histogram */
    GArray *open;           /* the addresses of the nodes that are open */
    GArray *cores;          /* a struct record each */
    bool mid_mark, counts_halt;
    bool paused;            /* the request's pauses are of this run of the target */
    uint32_t stamp;         /* the sum of the cores' */
    uint32_t names;         /* as cyclet_tree.names, for the names that have been read */
    GHashTable *open_calls; /* for each open node of the replica; see contexts.c */
};

/* ---- reader.c ---- */

/* Takes in a descriptor. Returns its owner, which may be one that a later release has added. */
unsigned read_layout(struct replica *r, uint64_t address);

bool has_entry(const struct replica *r, enum field field);

/* The entry of a field: its offset, or the size or value that it stands for; or 0. */
uint64_t entry_of(const struct replica *r, enum field field);

/* The bytes that hold all the members that the record of this field has, but for its arrays. */
uint64_t extent_of(const struct replica *r, enum field field);

/* The bytes up to the end of `count` elements of an array, or of the other members if further. */
uint64_t extent_with(const struct replica *r, enum field array, uint64_t count, uint64_t size);

/* `what` is for messages, as "a region". The second has no bytes if the program lacks it. */
struct record read_record(struct replica *r, uint64_t address, uint64_t size, const char *what);
struct record read_variable(struct replica *r, const char *name);

/* The next of a list, or one with no bytes. `seen` may start as NULL, and the caller frees it. */
struct record read_listed(struct replica *r, GHashTable **seen, uint64_t address, uint64_t size,
                          const char *what);

/* What lies from this offset on; and from an element of an array or a record inside. */
struct record part_at(struct replica *r, struct record record, uint64_t offset);
struct record part_of(struct replica *r, struct record record, enum field field, uint64_t offset);

uint64_t number_at(struct replica *r, struct record record, unsigned width);
uint64_t number_of(struct replica *r, struct record record, enum field field);

/* NULL for address 0. */
const char *text_at(struct replica *r, uint64_t address);

/* Copies the plain members of the record that this field is of. */
void copy_members(struct replica *r, void *to, struct record record, enum field field);

/* Each fails unless the condition holds, and returns whether all is well so far. */
bool expect(struct replica *r, bool condition, struct record record, const char *what);
bool expect_room(struct replica *r, const void *made);

/* Zeroed memory that lasts as long as the replica. */
void *own(struct replica *r, size_t size);

/* Notes that a core has stopped inside a mark. That fails, if it can be halted again. */
void note_mid_mark(struct replica *r);

void flag_torn(struct replica *r, struct cyclet_node *node);

static inline void *found_at(GHashTable *table, uint64_t address)
{
    return g_hash_table_lookup(table, GSIZE_TO_POINTER(address));
}

/* ---- The steps of a load, in their order. Each is in the file of its name. ---- */

void copy_cores(struct replica *r); /* contexts.c */
void copy_plan(struct replica *r);
void copy_event(struct replica *r, struct cyclet_event *event, struct record record); /* plan.c */
void copy_watches(struct replica *r);
void copy_trees(struct replica *r);
void copy_contexts(struct replica *r);
void check_names(struct replica *r); /* trees.c */
void copy_tasks(struct replica *r);
void copy_samples(struct replica *r);
void copy_deadlines(struct replica *r);
void copy_units(struct replica *r); /* deadlines.c */
void copy_timeline(struct replica *r);

#define NUMBER(record, type, member) number_of(r, record, FIELD(type, member))
#define ENTRY(type, member) entry_of(r, FIELD(type, member))
#define ELEMENT(record, type, array, index, element) \
    part_of(r, record, FIELD(type, array), (index)*ENTRY(element, size))

#endif
