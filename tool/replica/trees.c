/* The call trees and their figures. */
#include <string.h>

#include "base/pool.h"
#include "model/profile.h"
#include "replica/reader.h"
#include "tree/tree.h"

#define MOST_ROOTS 4096

/* Returns the instants at which the target had this extra record. */
static uint32_t copy_extra(struct replica *r, struct cyclet_node *node, struct record extra)
{
    if (!expect_room(r, cyclet_node_extend(node)))
        return 0;
    copy_members(r, node->extra, extra, FIELD(extra, cells));
    copy_members(r, &node->extra->worst, part_of(r, extra, FIELD(extra, worst), 0),
                 FIELD(worst_call, call));
    for (unsigned i = 0; i < cyclet_plan.slot_count; i++)
        copy_members(r, &node->extra->cells[i], ELEMENT(extra, extra, cells, i, extra_cell),
                     FIELD(extra_cell, size));
    return extra.instants;
}

static void copy_figures(struct replica *r, struct cyclet_node *node, struct record record)
{
    uint64_t address = NUMBER(record, node, extra);
    uint32_t instants = record.instants;

    copy_members(r, node, record, FIELD(node, flags));
    for (unsigned i = 0; i < cyclet_plan.pass_count; i++) {
        struct cyclet_tally *tally = cyclet_tally_at(node, cyclet_plan.passes[i].offset);
        struct record from = part_at(r, record, r->pass_offsets[i]);

        copy_members(r, tally, from, FIELD(tally, calls));
        for (unsigned j = 0; j < cyclet_plan.passes[i].width; j++)
            copy_members(r, &tally->cells[j], ELEMENT(from, tally, cells, j, cell),
                         FIELD(cell, size));
    }
    if (address) {
        struct record extra = read_record(r, address, r->extra_size, "a region's figures");

        instants &= copy_extra(r, node, extra);
        if (!instants) {
            memory_want(r->request.memory, record.range);
            memory_want(r->request.memory, extra.range);
        }
    }
    if (!instants || g_hash_table_contains(r->torn_names, node->name))
        flag_torn(r, node);
    if (r->paused &&
        g_hash_table_contains(r->request.pauses->regions, GSIZE_TO_POINTER(record.range.address)))
        node->flags |= FLAG_HALTED;
}

static void copy_children(struct replica *r, struct cyclet_node *parent, struct record from,
                          unsigned depth)
{
    g_autoptr(GHashTable) seen = NULL;
    uint64_t last = NUMBER(from, node, last_child);

    g_hash_table_insert(r->nodes, GSIZE_TO_POINTER(from.range.address), parent);
    if (!last || !expect(r, depth < MAX_DEPTH, from, "a region"))
        return;

    /* The children are a ring, so the first comes after the last. */
    struct record record = read_record(r, last, r->node_size, "a region");
    do {
        uint64_t address = NUMBER(record, node, sibling);

        expect(r, address, record, "a region");
        record = read_listed(r, &seen, address, r->node_size, "a region");

        const char *name = text_at(r, NUMBER(record, node, name));
        if (!expect(r,
                    name && NUMBER(record, node, parent) == from.range.address &&
                        !found_at(r->nodes, address) && !cyclet_child_find(parent, name),
                    record, "a region"))
            return;

        struct cyclet_node *node = cyclet_child_get(parent, name, NULL);
        if (!expect_room(r, node))
            return;
        r->names += cyclet_name_check((uintptr_t)address, cyclet_hash_text(name));
        copy_figures(r, node, record);
        copy_children(r, node, record, depth + 1);
    } while (record.range.address != last);
}

/* A target that runs, or is in a mark, may just be adding a region. */
void check_names(struct replica *r)
{
    struct record tree = read_variable(r, "cyclet_tree");

    if (!has_entry(r, FIELD(tree, names)) || r->names == NUMBER(tree, tree, names))
        return;
    memory_doubt_firmware(r->request.memory);
    if (memory_is_still(r->request.memory) && !r->mid_mark)
        fail(&r->error, FAILURE_CORRUPT,
             "%s is not the program that the target has, or its memory is corrupt: the regions "
             "have other names",
             r->request.firmware->path);
}

void copy_trees(struct replica *r)
{
    g_autoptr(GHashTable) seen = NULL;
    struct record tree = read_variable(r, "cyclet_tree");
    uint64_t size = MAX(extent_of(r, FIELD(root, next)), extent_of(r, FIELD(node, name)));
    uint64_t address = NUMBER(tree, tree, roots);

    copy_members(r, &cyclet_tree, tree, FIELD(tree, roots));
    expect(r, address, tree, "the list of tasks");
    for (struct record record; (record = read_listed(r, &seen, address, size, "a task")).bytes;
         address = NUMBER(record, root, next)) {
        const char *name = text_at(r, NUMBER(record, node, name));
        struct cyclet_root *root = cyclet_pool_keep(sizeof *root);

        if (g_hash_table_size(seen) > MOST_ROOTS)
            fail(&r->error, FAILURE_FINAL, "the target passes the limit of %d tasks", MOST_ROOTS);
        if (name && !cyclet_tree.roots && strcmp(name, "main") != 0)
            fail(&r->error, FAILURE_CORRUPT,
                 "%s is not the program that the target has, or its memory is corrupt: the names "
                 "lie elsewhere",
                 r->request.firmware->path);
        if (!expect(r, name && !found_at(r->nodes, address), record, "a task") ||
            !expect_room(r, root))
            return;
        cyclet_root_publish(root, name, (unsigned)NUMBER(record, root, kind));
        copy_children(r, &root->node, record, 0);
    }
}
