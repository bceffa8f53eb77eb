/* The hottest functions and lines, for people, in JSON and in CSV. */
#ifndef TOOL_REPORT_HOTTEST_H
#define TOOL_REPORT_HOTTEST_H

#include "model/hottest.h"
#include "write/json.h"
#include "write/page.h"

void hottest_page(struct page *page, const struct view *view);
void hottest_json(struct json *json, const struct view *view);
void hottest_csv(FILE *out, const struct view *view);

#endif
