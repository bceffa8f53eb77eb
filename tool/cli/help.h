/* What the commands' descriptions are turned into. Each list of commands ends in NULL. */
#ifndef TOOL_HELP_H
#define TOOL_HELP_H

#include <stdio.h>

#include "cli/command.h"

void help_all(FILE *out, const struct command *const *commands);
void help_command(FILE *out, const struct command *command);
void help_man_page(FILE *out, const struct command *const *commands);

/* Goes on from `column`, starts each further line at `indent`, and ends the last. */
void put_wrapped(FILE *out, const char *text, int column, int indent);

/* These two are to be freed. */
char *choices_in_words(const char *const *choices); /* "a, b or c" */
char *usage_of(const struct command *command);      /* "diff [OPTION]... OLD NEW" */

#endif
