/* Finding, making and freeing nodes. Searches run with interrupts on, since they take time that
 * depends on the names. A handler that is not marked may add to the same tree meanwhile, so a new
 * node is linked only if its place is still free. */
#include "leaf.h"

static uint32_t hash_of(const char *name)
{
    uint32_t hash = 5381;

    for (; *name; name++) {
        hash += (unsigned char)*name;
        hash += hash << 10;
        hash ^= hash >> 6;
    }
    return hash;
}

/* The name's entry among those lost for depth, or a free one, or the last. */
static uint32_t *too_deep_entry(uint32_t hash)
{
    uint32_t *entry = cyclet_session.too_deep;

    for (unsigned left = 7; left && CYCLET_GET(*entry) && CYCLET_GET(*entry) != hash; left--)
        entry++;
    return entry;
}

void cyclet_name_too_deep(const char *name)
{
    uint32_t hash = hash_of(name) | 1;

    CYCLET_PUT(*too_deep_entry(hash), hash);
}

/* The link that points to the child of this name, or the empty one where it would go. */
static struct cyclet_node **link_to(const struct cyclet_node *parent, const char *name)
{
    struct cyclet_node **link = (struct cyclet_node **)&parent->first;

    for (uint32_t hash = hash_of(name);; hash = hash >> 1 | hash << 31) {
        struct cyclet_node *node = *(struct cyclet_node *volatile *)link;

        if (!node || cyclet_same(node->name, name))
            return link;
        link = &node->branch[hash & 1];
    }
}

struct cyclet_node *cyclet_child_find(const struct cyclet_node *parent, const char *name)
{
    struct cyclet_node *node = *(struct cyclet_node *volatile *)link_to(parent, name);

    /* A link that was empty may just have been filled with another name. */
    return node && cyclet_same(node->name, name) ? node : NULL;
}

void cyclet_node_clear(struct cyclet_node *node)
{
    const struct cyclet_plan *plan = &cyclet_session.plan;

    for (const struct cyclet_pass *pass = plan->passes; pass < plan->passes + plan->pass_count;
         pass++) {
        struct cyclet_tally *tally = cyclet_tally_at(node, pass->offset);

        CYCLET_PUT_WIDE(tally->calls, 0);
        for (unsigned i = 0; i < pass->width; i++) {
            struct cyclet_cell *cell = &tally->cells[i];

            CYCLET_PUT_WIDE(cell->total, 0);
            CYCLET_PUT_WIDE(cell->inner, 0);
            CYCLET_PUT(cell->last, 0);
            CYCLET_PUT(cell->min, CYCLET_NO_MIN);
            CYCLET_PUT(cell->spread, 0);
        }
    }
    if (node->extra) {
        CYCLET_PUT_WIDE(node->extra->interruptions, 0);
        CYCLET_PUT_WIDE(node->extra->away, 0);
        for (uintptr_t *word = (void *)node->extra->doubts;
             (char *)word < (char *)node->extra + cyclet_session.extra_size; word++)
            CYCLET_PUT(*(volatile uintptr_t *)word, 0);
    }
}

static struct cyclet_node *make(struct cyclet_node *parent, const char *name, bool copy)
{
    struct cyclet_node *node = cyclet_pool_take(CYCLET_BLOCK_NODE, cyclet_session.node_size);

    if (!node)
        return NULL;
    node->name = copy ? cyclet_name_keep(name) : name;
    if (!node->name) {
        cyclet_pool_give(CYCLET_BLOCK_NODE, node);
        return NULL;
    }
    node->parent = parent;
    node->flags = copy ? CYCLET_NODE_COPIED : 0;
    uint32_t hash = hash_of(name) | 1;
    if (CYCLET_GET(*too_deep_entry(hash)) == hash)
        node->flags |= CYCLET_FLAG_TOO_DEEP;
    node->care = CYCLET_CARE_OPEN;
    cyclet_node_clear(node);
    return node;
}

struct cyclet_node *cyclet_child_get(struct cyclet_node *parent, const char *name, bool copy)
{
    struct cyclet_node *node = NULL;

    for (bool linked = false; !linked;) {
        struct cyclet_node **link = link_to(parent, name);
        struct cyclet_node *found = *(struct cyclet_node *volatile *)link;

        if (found && cyclet_same(found->name, name)) {
            if (node)
                cyclet_node_free(node);
            return found;
        }
        if (!node && !(node = make(parent, name, copy)))
            return NULL;

        uintptr_t key = CYCLET_LOCK();
        linked = !*link;
        if (linked) {
            struct cyclet_node *before = parent->recent ? parent->recent : node;

            node->sibling = before->sibling;
            CYCLET_PUT(before->sibling, node);
            CYCLET_PUT(*link, node);
            parent->recent = node;
        }
        CYCLET_UNLOCK(key);
    }
    void (*made)(struct cyclet_node *) = CYCLET_GET(cyclet_session.node_made);
    if (made)
        made(node);
    return node;
}

bool cyclet_child_unlink(struct cyclet_node *node)
{
    struct cyclet_node *parent = node->parent;
    struct cyclet_node **link = link_to(parent, node->name);
    struct cyclet_node **leaf = link;
    struct cyclet_node *before = node;

    while (*leaf) {
        while (before->sibling != node)
            before = before->sibling;
        /* In a digital search tree, any leaf below a node can take its place. */
        while ((*leaf)->branch[0] || (*leaf)->branch[1])
            leaf = &(*leaf)->branch[!(*leaf)->branch[0]];

        uintptr_t key = cyclet_hold();
        struct cyclet_node *heir = *leaf;
        bool allowed = !cyclet_session.readers;
        bool unchanged = before->sibling == node && !heir->branch[0] && !heir->branch[1];
        if (allowed && unchanged) {
            struct cyclet_core *core = cyclet_this_core();

            (void)cyclet_leaf_settle(core); /* which may have it in mind */
            core->leaf = parent;
            *leaf = NULL;
            if (heir != node) {
                heir->branch[0] = node->branch[0];
                heir->branch[1] = node->branch[1];
                *link = heir;
            }
            before->sibling = node->sibling;
            if (parent->recent == node)
                parent->recent = before == node ? NULL : before;
        }
        cyclet_release(key);
        if (!allowed || unchanged)
            return allowed;
    }
    return false;
}

void cyclet_node_free(struct cyclet_node *node)
{
    if (node->flags & CYCLET_NODE_COPIED)
        cyclet_name_drop(node->name);
    cyclet_pool_give(CYCLET_BLOCK_EXTRA, node->extra);
    cyclet_pool_give(CYCLET_BLOCK_NODE, node);
}

bool cyclet_node_extend(struct cyclet_node *node)
{
    if (node->extra)
        return true;

    struct cyclet_extra *extra = cyclet_pool_take(CYCLET_BLOCK_EXTRA, cyclet_session.extra_size);
    uintptr_t key = CYCLET_LOCK();
    if (!node->extra) {
        CYCLET_PUT(node->extra, extra);
        extra = NULL;
    }
    CYCLET_UNLOCK(key);
    cyclet_pool_give(CYCLET_BLOCK_EXTRA, extra);
    return node->extra;
}

static void change(uint16_t *bits, unsigned set, unsigned clear)
{
    if (((CYCLET_GET(*bits) ^ set) & (set | clear)) == 0)
        return;

    uintptr_t key = cyclet_hold();
    CYCLET_PUT(*bits, (uint16_t)((*bits & ~clear) | set));
    cyclet_release(key);
}

void cyclet_node_care(struct cyclet_node *node, unsigned set, unsigned clear)
{
    change(&node->care, set, clear);
}

void cyclet_node_flag(struct cyclet_node *node, unsigned set, unsigned clear)
{
    change(&node->flags, set, clear);
}
