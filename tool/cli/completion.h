/* Scripts that complete commands, options and their values. The list of commands ends in NULL. */
#ifndef TOOL_COMPLETION_H
#define TOOL_COMPLETION_H

#include <stdio.h>

#include "cli/command.h"

void completion_bash(FILE *out, const struct command *const *commands);
void completion_fish(FILE *out, const struct command *const *commands);
void completion_zsh(FILE *out, const struct command *const *commands);

#endif
