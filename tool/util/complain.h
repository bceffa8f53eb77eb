/* The tool's exit statuses, and its messages. */
#ifndef TOOL_COMPLAIN_H
#define TOOL_COMPLAIN_H

#include <glib.h>

enum status {
    STATUS_FINE,
    STATUS_BROKEN,
    STATUS_UNUSABLE
};

/* One line on standard error. Returns STATUS_UNUSABLE. */
int complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
