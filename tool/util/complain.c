#include "util/complain.h"

#include <stdio.h>

#include "util/escape.h"

int complain(const char *format, ...)
{
    g_autoptr(GString) shown = g_string_new(NULL);
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    put_shown(shown, valid, "");
    fprintf(stderr, "cyclet: %s\n", shown->str);
    return STATUS_UNUSABLE;
}
