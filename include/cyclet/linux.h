/* For programs on Linux. docs/cpus/linux.md has the events and the environment variables. */
#ifndef CYCLET_LINUX_H
#define CYCLET_LINUX_H

#include <cyclet/cyclet.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A sink whose `user` is a FILE *, as in cyclet_print(cyclet_write_file, stdout). It does not
 * flush, and ferror tells of a failure. */
void cyclet_write_file(void *file, const char *text, size_t length);

#ifdef __cplusplus
}
#endif

#endif
