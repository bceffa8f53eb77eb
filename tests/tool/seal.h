/* A second writer of dumps, made from docs/reference/dump-format.md, for dumps that no target would
 * write. */
#ifndef SEAL_H
#define SEAL_H

#include <glib.h>

/* Appends a dump that has one line for each line of `records`, and then its end. */
void seal(GString *dump, const char *records, size_t size);

#endif
