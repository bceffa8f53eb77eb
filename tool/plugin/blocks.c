#include "plugin/blocks.h"

#include <stdlib.h>

static const struct job_function *functions;
static unsigned function_count;
static GHashTable *blocks;   /* the first of those that start at each address */
static GHashTable *handlers; /* a set of addresses */

void blocks_init(const struct job *job)
{
    functions = (const void *)(job + 1);
    function_count = job->functions;
    blocks = g_hash_table_new(g_int64_hash, g_int64_equal);
    handlers = g_hash_table_new(g_int64_hash, g_int64_equal);

    const uint64_t *known = (const void *)(functions + function_count);
    for (unsigned i = 0; i < job->handlers; i++)
        blocks_add_handler(known[i]);
}

static int compare_address(const void *key, const void *element)
{
    const struct job_function *function = element;
    uint64_t address = *(const uint64_t *)key;

    return address < function->start ? -1 : address >= function->end;
}

static const struct job_function *find_function(uint64_t address)
{
    return bsearch(&address, functions, function_count, sizeof *functions, compare_address);
}

uint64_t function_at(uint64_t address)
{
    const struct job_function *function = find_function(address);

    return function ? function->start : NOWHERE;
}

unsigned count_sure(const struct instruction *instructions, unsigned length)
{
    unsigned count = 1;

    while (count < length && instructions[count - 1].harmless)
        count++;
    return count;
}

/* Code in RAM may change. Only what the block keeps of it needs to be the same. */
static bool is_same(const struct block *block, const struct instruction *all, unsigned length)
{
    if (block->length != length || block->last.bits != all[length - 1].bits ||
        block->sure != count_sure(all, length))
        return false;
    for (unsigned i = 0; i < length; i++)
        if (block->each[i].address != all[i].address)
            return false;
    return true;
}

struct block *block_for(const struct instruction *instructions, unsigned length)
{
    uint64_t start = instructions->address;
    struct block *first = g_hash_table_lookup(blocks, &start);
    const struct job_function *function = find_function(start);

    for (struct block *known = first; known; known = known->sibling)
        if (is_same(known, instructions, length))
            return known;

    struct block *block = g_malloc0(sizeof *block + length * sizeof *block->each);
    block->length = length;
    block->sure = count_sure(instructions, length);
    block->last = instructions[length - 1];
    block->start = start;
    block->end = block->last.address + block->last.size;
    block->function = function ? function->start : NOWHERE;
    block->entry = block->function == start;
    block->stops = function && block->entry && function->stops;
    block->handler = g_hash_table_contains(handlers, &start);
    block->sibling = first;
    for (unsigned i = 0; i < length; i++)
        block->each[i].address = instructions[i].address;
    g_hash_table_insert(blocks, &block->start, block);
    return block;
}

void block_cut_short(struct block *block, unsigned done)
{
    if (done < block->length)
        block->each[done].missed++;
}

void blocks_add_handler(uint64_t address)
{
    if (g_hash_table_contains(handlers, &address))
        return;
    g_hash_table_add(handlers, g_memdup2(&address, sizeof address));
    for (struct block *each = g_hash_table_lookup(blocks, &address); each; each = each->sibling)
        each->handler = true;
}

GArray *blocks_count_addresses(void)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(struct outcome_address));
    GHashTableIter each;
    gpointer first;

    g_hash_table_iter_init(&each, blocks);
    while (g_hash_table_iter_next(&each, NULL, &first)) {
        for (const struct block *block = first; block; block = block->sibling) {
            struct outcome_address counted = {.count = block->runs};

            for (unsigned i = 0; i < block->length; i++) {
                counted.address = block->each[i].address;
                counted.count -= block->each[i].missed;
                if (counted.count)
                    g_array_append_val(all, counted);
            }
        }
    }
    return all;
}
