/* The names that no table has. The host tool includes this too, so it needs no port. */
#ifndef CYCLET_LINUX_NAMES_H
#define CYCLET_LINUX_NAMES_H

#include <cyclet/cpu.h>

/* As `parse` in struct cyclet_words. */
int cyclet_linux_parse(const char *name, size_t length, struct cyclet_row *row);

#endif
