/* The code that has run, as blocks: straight runs of instructions, each within one function. */
#ifndef TOOL_BLOCKS_H
#define TOOL_BLOCKS_H

#include <glib.h>

#include "plugin/isa.h"

struct block {
    /* What each run of a block needs comes first. */
    const struct block *plain[2]; /* successors that are known to change no call */
    uint64_t runs;
    unsigned length; /* in instructions */
    unsigned sure;   /* those that begin whenever the block does */

    uint64_t start, end;
    uint64_t function; /* its address, or NOWHERE if the code has no symbol */
    bool entry;        /* it begins the function */
    bool handler;      /* exceptions arrive here */
    bool stops;        /* the run ends here */
    struct instruction last;
    struct edge *callee;   /* a cache for calls.c */
    struct block *sibling; /* with the same start */
    struct {
        uint64_t address;
        uint64_t missed; /* runs that ended before this instruction */
    } each[];
};

/* The job must last. */
void blocks_init(const struct job *job);

/* The address of the function that has this one, or NOWHERE. */
uint64_t function_at(uint64_t address);

/* Finds or makes, as QEMU may translate the same code again and again. */
struct block *block_for(const struct instruction *instructions, unsigned length);

/* How many of these are sure to begin if the first does. */
unsigned count_sure(const struct instruction *instructions, unsigned length);

/* Notes that a run of the block ended after `done` of its instructions. */
void block_cut_short(struct block *block, unsigned done);

void blocks_add_handler(uint64_t address);

/* A struct outcome_address for each instruction of each block. */
GArray *blocks_count_addresses(void);

#endif
