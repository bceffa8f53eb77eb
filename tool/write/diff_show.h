/* A comparison in each format. */
#ifndef TOOL_DIFF_SHOW_H
#define TOOL_DIFF_SHOW_H

#include <stdio.h>

#include "model/diff.h"

void diff_table(FILE *out, const struct diff *diff);
void diff_markdown(FILE *out, const struct diff *diff);
void diff_html(FILE *out, const struct diff *diff);
void diff_json(FILE *out, const struct diff *diff);

#endif
