/* The names of a program's addresses, from its ELF file. */
#ifndef TOOL_SYMBOLS_H
#define TOOL_SYMBOLS_H

#include "model/samples.h"

struct symbols;

/* NULL, with a complaint, if the file is no program. One that is missing or stripped gives a
 * warning, and then names nothing. */
struct symbols *symbols_open(const char *path);
void symbols_free(struct symbols *symbols);

/* Works out where the program was loaded, for the calls below. Returns NULL, or why this is not the
 * program that ran. */
const char *symbols_place(struct symbols *symbols, const struct landmarks *landmarks);

/* The spot's text lasts as long as the symbols. */
struct spot symbols_find(struct symbols *symbols, uint64_t address);

/* The same for the address of a function, with its first line. False if that is in the middle of
 * one. */
bool symbols_find_entry(struct symbols *symbols, uint64_t address, struct spot *spot);

struct extent {
    uint64_t start, end;
    const char *name; /* which other functions may have too */
};

/* The functions as they were linked, in rising order. False past the last. */
bool symbols_function(const struct symbols *symbols, unsigned index, struct extent *extent);

#endif
