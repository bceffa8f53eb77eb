#include "tree.h"

#include "../base/pool.h"
#include "feature.h"

CYCLET_NO_FLOATS_BEGIN

/* Each table has at most one bucket for this many pointers' worth of memory. A node with one event
 * takes about as much, so a chain has one or two nodes even when the memory is full. */
#define WORDS_FOR_A_BUCKET 18

/* Where the pool grows, the tables begin as for this many bytes, and grow with it. */
#define FIRST_ROOM 16384

CYCLET_LINKED_BY_NAME struct cyclet_plan cyclet_plan;
CYCLET_LINKED_BY_NAME struct cyclet_tree cyclet_tree;

/* Each chain by address ends with this, so a mark need not test for an empty one. */
static struct cyclet_node chain_end;

/* Two empty tables of so many bytes each, or NULL. */
static struct cyclet_node **make_tables(size_t size)
{
    struct cyclet_node **buckets = cyclet_pool_keep(2 * size);

    for (size_t i = 0; buckets && i < size / sizeof(void *); i++)
        buckets[i] = &chain_end;
    return buckets;
}

bool cyclet_tree_init(void)
{
    struct cyclet_pass *pass = cyclet_plan.passes;
    size_t room = cyclet_pool_room();
    size_t table_size = sizeof(void *);
    size_t offset = 0;

    for (unsigned passes = cyclet_plan.pass_count; passes--; pass++) {
        pass->offset = offset;
        offset += sizeof(struct cyclet_tally) + pass->width * sizeof(struct cyclet_cell);
    }
    cyclet_tree.node_size = CYCLET_NODE_HEAD + offset;
    cyclet_tree.extra_size =
        sizeof(struct cyclet_extra) + cyclet_plan.slot_count * sizeof(struct cyclet_extra_cell);

#if CYCLET_PORT_THREADS
    room = cyclet_port_memory_grows() ? FIRST_ROOM : room;
#endif
    while (table_size * 2 * WORDS_FOR_A_BUCKET <= room)
        table_size *= 2;
    cyclet_tree.table.mask = table_size - sizeof(void *);
    cyclet_tree.table.buckets = make_tables(table_size);
    return cyclet_tree.table.buckets;
}

void cyclet_root_publish(struct cyclet_root *root, const char *name, unsigned kind)
{
    struct cyclet_root **link = &cyclet_tree.roots;

    root->node.name = name;
    root->kind = (uint8_t)kind;
    for (bool published = false; !published; link = &(*link)->next) {
        uintptr_t key = cyclet_spin_lock();

        published = !*link;
        if (published)
            CYCLET_STORE(*link, root);
        cyclet_spin_unlock(key);
    }
}

/* The mixing step is that of Bob Jenkins's one-at-a-time hash. */
uint32_t cyclet_hash_text(const char *name)
{
    uint32_t hash = 1;

    for (; *name; name++) {
        hash += (unsigned char)*name;
        hash += hash << 10;
        hash ^= hash >> 6;
    }
    return hash;
}

static struct cyclet_node **text_bucket(const struct cyclet_node *parent, uint32_t text_hash)
{
    struct cyclet_table_of_nodes table = cyclet_tables();
    uintptr_t hash = cyclet_hash_address(parent, (const void *)(text_hash * sizeof(void *)));

    return cyclet_bucket(&table, hash) + table.mask / sizeof(void *) + 1;
}

static struct cyclet_node **address_bucket(const struct cyclet_node *node)
{
    struct cyclet_table_of_nodes table = cyclet_tables();

    return cyclet_bucket(&table, cyclet_hash_address(node->parent, node->name));
}

static void link_in_buckets(struct cyclet_node *node, struct cyclet_node **by_text,
                            struct cyclet_node **by_address)
{
    CYCLET_STORE(node->next_by_text, *by_text);
    CYCLET_STORE(node->next_by_address, *by_address);
    CYCLET_STORE(*by_text, node);
    CYCLET_STORE(*by_address, node);
}

#if CYCLET_PORT_THREADS
static bool tables_growing;

/* Doubles the tables if the pool has outgrown them. Other threads find nothing in the old ones, and
 * take up the new ones in the slow path. */
static void grow_tables(void)
{
    uintptr_t key = cyclet_spin_lock();
    struct cyclet_table_of_nodes old = cyclet_tree.table;
    size_t size = 2 * (old.mask + sizeof(void *));
    bool outgrown = cyclet_port_memory_grows() && size * WORDS_FOR_A_BUCKET <= cyclet_pool_used();

    cyclet_spin_unlock(key);
    struct cyclet_node **buckets = outgrown ? make_tables(size) : NULL;
    if (!buckets)
        return;
    key = cyclet_spin_lock();
    if (cyclet_tree.table.mask == old.mask) { /* or another thread was quicker */
        CYCLET_STORE(tables_growing, true);
        CYCLET_STORE(cyclet_tree.table.buckets, buckets);
        CYCLET_STORE(cyclet_tree.table.mask, size - sizeof(void *));
        for (size_t i = 0; i <= old.mask / sizeof(void *); i++) {
            struct cyclet_node **by_text = &old.buckets[i + old.mask / sizeof(void *) + 1];

            CYCLET_STORE(old.buckets[i], &chain_end);
            for (struct cyclet_node *node, *nowhere = NULL; (node = *by_text); nowhere = NULL) {
                CYCLET_STORE(*by_text, node->next_by_text);
                link_in_buckets(node, text_bucket(node->parent, cyclet_hash_text(node->name)),
                                node->flags & CYCLET_NODE_TIMED ? &nowhere : address_bucket(node));
            }
        }
        CYCLET_STORE(cyclet_tree.changes, cyclet_tree.changes + 1);
        CYCLET_STORE(tables_growing, false);
    }
    cyclet_spin_unlock(key);
}
#endif

struct cyclet_node *cyclet_child_find(const struct cyclet_node *parent, const char *name)
{
    uint32_t text_hash = cyclet_hash_text(name);
    struct cyclet_node *node;
    uint32_t changes;

    /* Another core may free a node under the search, which then ends in the wrong chain. */
    do {
        changes = CYCLET_LOAD(cyclet_tree.changes);
        node = CYCLET_LOAD(*text_bucket(parent, text_hash));
        while (node &&
               (CYCLET_LOAD(node->parent) != parent || !cyclet_string_equal(node->name, name)))
            node = CYCLET_LOAD(node->next_by_text);
#if CYCLET_PORT_THREADS
        while (!node && CYCLET_LOAD(tables_growing))
            CYCLET_PORT_RELAX();
#endif
    } while (changes != CYCLET_LOAD(cyclet_tree.changes) && CYCLET_PARALLEL && !node);
    return node;
}

/* The word of cyclet_tree.lost_names that has a name's bit, which is the hash's low five bits. */
static uint32_t *lost_names_word(uint32_t text_hash)
{
    return &cyclet_tree.lost_names[text_hash / 32 % CYCLET_LOST_NAME_WORDS];
}

/* Links the node, unless the tables have changed since the search that did not find it. */
static bool try_to_link(struct cyclet_node *node, struct cyclet_node *parent, uint32_t text_hash,
                        uint32_t changes)
{
    uintptr_t key = cyclet_spin_lock();
    bool unchanged = changes == cyclet_tree.changes;

    if (unchanged) {
        struct cyclet_node *last = parent->last_child ? parent->last_child : node;

        CYCLET_STORE(node->parent, parent);
        CYCLET_STORE(cyclet_tree.changes, changes + 1);
        link_in_buckets(node, text_bucket(parent, text_hash), address_bucket(node));
        node->sibling = last->sibling;
        CYCLET_STORE(last->sibling, node);
        CYCLET_STORE(parent->last_child, node);
        cyclet_tree.names += cyclet_name_check((uintptr_t)node, text_hash);
    }
    cyclet_spin_unlock(key);
    return unchanged;
}

/* Its name stays NULL if there is no memory for a copy. */
CYCLET_NOINLINE static void init_node(struct cyclet_node *node, const char *name,
                                      uint32_t text_hash, cyclet_name_keeper *keep)
{
    CYCLET_STORE(node->name, keep ? keep(name) : name);
    node->flags = CYCLET_FLAG_OPEN | (keep ? CYCLET_NODE_COPIED : 0);
    if (CYCLET_LOAD(*lost_names_word(text_hash)) >> text_hash % 32 & 1)
        node->flags |= CYCLET_LOAD(cyclet_tree.lost_flags);
    cyclet_node_clear(node);
}

struct cyclet_node *cyclet_child_get(struct cyclet_node *parent, const char *name,
                                     cyclet_name_keeper *keep)
{
    uint32_t text_hash = cyclet_hash_text(name);
    struct cyclet_node *node = NULL;

    /* A handler that is not marked may make the same child between the search and the link. */
    for (;;) {
        uint32_t changes = CYCLET_LOAD(*(volatile uint32_t *)&cyclet_tree.changes);
        struct cyclet_node *found = cyclet_child_find(parent, name);

        if (!found && !node && (node = cyclet_pool_take(CYCLET_BLOCK_NODE, cyclet_tree.node_size)))
            init_node(node, name, text_hash, keep);
        if (found || !node || !node->name) {
            cyclet_pool_give(CYCLET_BLOCK_NODE, node);
            return found;
        }
        if (try_to_link(node, parent, text_hash, changes))
            break;
    }
#if CYCLET_PORT_THREADS
    grow_tables();
#endif
    CYCLET_TELL_FEATURES(made, node);
    return node;
}

void cyclet_unlink_by_address(struct cyclet_node **bucket, const struct cyclet_node *node)
{
    while (*bucket != node)
        bucket = &(*bucket)->next_by_address;
    CYCLET_STORE(*bucket, node->next_by_address);
}

void cyclet_node_set_timed(struct cyclet_node *node)
{
    uintptr_t key = cyclet_spin_lock();

    if (!(node->flags & CYCLET_NODE_TIMED))
        cyclet_unlink_by_address(address_bucket(node), node);
    CYCLET_STORE(node->flags, node->flags | CYCLET_NODE_TIMED);
    cyclet_spin_unlock(key);
}

void cyclet_node_unlink(struct cyclet_node *node, struct cyclet_node *before, uint32_t text_hash)
{
    struct cyclet_node *parent = node->parent;
    struct cyclet_node **link = text_bucket(parent, text_hash);

    CYCLET_ASSERT(!node->last_child && before->sibling == node && !cyclet_tree.readers);
    CYCLET_STORE(cyclet_tree.changes, cyclet_tree.changes + 1);
    if (!(node->flags & CYCLET_NODE_TIMED))
        cyclet_unlink_by_address(address_bucket(node), node);
    while (*link != node)
        link = &(*link)->next_by_text;
    CYCLET_STORE(*link, node->next_by_text);

    before->sibling = node->sibling;
    if (parent->last_child == node)
        parent->last_child = before == node ? NULL : before;
    CYCLET_STORE(node->parent, NULL);
    cyclet_tree.names -= cyclet_name_check((uintptr_t)node, text_hash);
}

struct cyclet_node *cyclet_first_leaf(struct cyclet_node *node)
{
    while (node->last_child)
        node = node->last_child->sibling;
    return node;
}

void cyclet_node_free(struct cyclet_node *node)
{
    CYCLET_ASSERT(!node->parent);
    if (node->flags & CYCLET_NODE_COPIED)
        cyclet_name_free(node->name);
    cyclet_pool_give(CYCLET_BLOCK_EXTRA, node->extra);
    cyclet_pool_give(CYCLET_BLOCK_NODE, node);
}

CYCLET_NOINLINE void cyclet_error_count_add(uint64_t *count, uint32_t more)
{
    uintptr_t key = cyclet_spin_lock();

    *count += more;
    cyclet_spin_unlock(key);
}

void cyclet_lose_call(const char *name, bool lasting, uint32_t flag)
{
    struct cyclet_cursor cursor;

    cyclet_error_count_add(&cyclet_tree.lost, 1);
    if (lasting && CYCLET_LOAD(cyclet_tree.last_lost) == name)
        return;
    CYCLET_STORE(cyclet_tree.last_lost, name);

    /* The region may get a place later, further out or in another task. */
    uint32_t text_hash = cyclet_hash_text(name);
    uint32_t *word = lost_names_word(text_hash);
    uintptr_t key = cyclet_spin_lock();
    CYCLET_STORE(*word, *word | UINT32_C(1) << text_hash % 32);
    CYCLET_STORE(cyclet_tree.lost_flags, cyclet_tree.lost_flags | flag);
    cyclet_spin_unlock(key);

    cyclet_cursor_open(&cursor);
    while (cyclet_cursor_next(&cursor))
        if (cyclet_string_equal(cursor.node->name, name))
            cyclet_node_flag(cursor.node, flag, 0);
    cyclet_cursor_close();
}

CYCLET_NOINLINE static void count_readers(int more)
{
    uintptr_t key = cyclet_spin_lock();

    cyclet_tree.readers += (unsigned)more;
    cyclet_spin_unlock(key);
}

void cyclet_cursor_open(struct cyclet_cursor *cursor)
{
    count_readers(1);
    cursor->root = CYCLET_LOAD(cyclet_tree.roots);
    cursor->node = (struct cyclet_node *)cursor->root;
    cursor->depth = 0;
}

/* A new child goes into the ring before it becomes the last, so the two are read as one step. */
static struct cyclet_node *child_after(const struct cyclet_node *parent,
                                       const struct cyclet_node *child)
{
    uintptr_t key = cyclet_spin_lock();
    struct cyclet_node *last = parent->last_child;
    struct cyclet_node *next = child == last ? NULL : child ? child->sibling : last->sibling;

    cyclet_spin_unlock(key);
    return next;
}

bool cyclet_cursor_next(struct cyclet_cursor *cursor)
{
    struct cyclet_node *parent = cursor->node;
    struct cyclet_node *child = NULL;

    while (parent) {
        cursor->node = child_after(parent, child);
        if (cursor->node) {
            cursor->depth++;
            return true;
        }
        if (parent->parent) {
            child = parent;
            parent = parent->parent;
            cursor->depth--;
        } else {
            child = NULL;
            cursor->root = CYCLET_LOAD(cursor->root->next);
            parent = (struct cyclet_node *)cursor->root;
        }
    }
    return false;
}

void cyclet_cursor_close(void)
{
    count_readers(-1);
}

#if CYCLET_PARALLEL
void cyclet_wipe(void *memory, size_t size)
{
    for (size_t i = 0; i < size / sizeof(uint32_t); i++)
        CYCLET_STORE(((uint32_t *)memory)[i], 0);
}
#endif

CYCLET_NO_FLOATS_END
