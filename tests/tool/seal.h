/* A second writer of dumps, made from docs/reference/dump-format.md, for dumps that no target would
 * write. */
#ifndef SEAL_H
#define SEAL_H

#include <glib.h>

/* Appends a dump that has one line for each line of `records`, and then its end. */
void seal(GString *dump, const char *records, size_t size);

/* The same for a run's later dumps. One that begins with a timeline's heading ends as a flush. */
void seal_numbered(GString *dump, unsigned number, const char *records, size_t size);

#endif
