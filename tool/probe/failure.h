/* Why a target's results could not be read. These are the codes of a GError. */
#ifndef TOOL_FAILURE_H
#define TOOL_FAILURE_H

#include <glib.h>
#include <stdbool.h>

enum failure {
    FAILURE_FINAL,       /* of a file or of the server: another try would end the same way */
    FAILURE_NOT_STARTED, /* the target may yet start */
    FAILURE_MID_MARK,    /* it was halted at a bad moment */
    FAILURE_CORRUPT      /* or, if it runs, it changed under the read */
};

/* Sets *error unless it is set already, and returns false. */
bool fail(GError **error, enum failure code, const char *format, ...) G_GNUC_PRINTF(3, 4);

#endif
