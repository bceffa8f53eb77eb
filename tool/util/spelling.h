/* Names as people type them. */
#ifndef TOOL_SPELLING_H
#define TOOL_SPELLING_H

#include <glib.h>
#include <stdbool.h>

/* Equal but for letter case, spaces around them, and '-' against '_'. */
bool same_spelling(const char *typed, const char *name);

/* ": did you mean 'name'?" for the nearest of the names, or "" if none is near. To be freed. */
char *suggestion(const char *typed, const GPtrArray *names);

/* The same for events, where a name that is one letter off may be another quantity. It offers only
 * a name of which each word is what was typed, or plainly a slip for it. */
char *event_suggestion(const char *typed, const GPtrArray *names);

#endif
