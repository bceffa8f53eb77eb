/* What the HTML page's script draws from. It is JSON with arrays for rows, to keep a page of many
 * rows small. html/data.js reads it, and nothing else may: it changes with the script. */
#ifndef TOOL_HTML_DATA_H
#define TOOL_HTML_DATA_H

#include "model/view.h"
#include "write/json.h"

/* A browser stays quick up to these. The page says what is left out. */
#define PAGE_REGIONS 250000U
#define PAGE_EVENTS 400000U /* calls, turns and notes */

/* One object. */
void html_data(FILE *out, const struct view *view, bool with_timeline);

/* A count in an array. One that JavaScript would round is written as text. */
void put_exact_count(struct json *json, uint64_t count, bool known);

/* ---- html_timeline.c ---- */

/* The key "timeline". The view's profile has one. */
void html_timeline(struct json *json, const struct view *view);

#endif
