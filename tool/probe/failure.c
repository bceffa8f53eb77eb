#include "probe/failure.h"

bool fail(GError **error, enum failure code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (error && !*error)
        *error = g_error_new_valist(g_quark_from_static_string("cyclet-probe"), (int)code, format,
                                    arguments);
    va_end(arguments);
    return false;
}
