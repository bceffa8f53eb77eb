/* A view in each format. Each returns a status. */
#ifndef TOOL_REPORT_H
#define TOOL_REPORT_H

#include "model/view.h"
#include "write/page.h"

int report_table(FILE *out, const struct view *view);
int report_markdown(FILE *out, const struct view *view);
int report_html(FILE *out, const struct view *view);
int report_json(FILE *out, const struct view *view);
int report_csv(FILE *out, const struct view *view);
int report_folded(FILE *out, const struct view *view);
int report_callgrind(FILE *out, const struct view *view);
int report_perfetto(FILE *out, const struct view *view);

/* "cv32e40p (machine counters) at 50 MHz, build v1.2". To be freed. */
char *profile_summary(const struct profile *profile);

/* ---- html.c ---- */

/* Go around a page. The pictures are of `view`, coloured by the change from `old` if given. */
void html_begin(FILE *out, const char *title);
void html_end(FILE *out, const struct view *view, const struct view *old);

#endif
