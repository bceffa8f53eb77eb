/* A target behind a GDB server. Nothing is ever written to it. */
#ifndef TOOL_GDB_H
#define TOOL_GDB_H

#include "probe/firmware.h"
#include "probe/link.h"

struct gdb {
    const char *address;
    struct link *link;
    size_t most;   /* bytes in one read */
    bool qemu;     /* its clocks and counters stand still while it is halted */
    bool halts;    /* the target was running, and has to be halted for each read */
    bool released; /* it has been let run since */
};

/* With most servers, connecting halts the target. Unless `resume` is set, it stays so. */
struct gdb *gdb_open(const char *address, unsigned timeout, bool resume, GError **error);
void gdb_close(struct gdb *gdb);

/* These go round reads. They do nothing unless `halts` is set. */
bool gdb_halt(struct gdb *gdb, GError **error);
bool gdb_resume(struct gdb *gdb, GError **error);

/* The range is of whole words. */
bool gdb_read(struct gdb *gdb, struct range range, uint8_t *to, GError **error);

#endif
