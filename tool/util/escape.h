/* Names made safe for each format. Each call takes valid UTF-8, and appends to `to`. */
#ifndef TOOL_ESCAPE_H
#define TOOL_ESCAPE_H

#include <glib.h>

/* Spells out what would act on a terminal, and the ASCII characters of `also`, as \x1b. */
void put_shown(GString *to, const char *text, const char *also);
void put_markdown(GString *to, const char *text);
void put_html(GString *to, const char *text);
void put_csv(GString *to, const char *text);

/* A string literal in ASCII, which may also stand in a comment; or NULL. It takes any bytes. */
void put_c_string(GString *to, const char *text);

#endif
