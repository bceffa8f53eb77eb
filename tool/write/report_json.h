/* The parts of the JSON report that the HTML page has too. */
#ifndef TOOL_REPORT_JSON_H
#define TOOL_REPORT_JSON_H

#include "model/deadline.h"
#include "write/json.h"

/* The keys "worst", "deadline", "load" and "histograms". */
void put_json_worst(struct json *json, const struct worst *worst, bool with_others);
void put_json_deadline(struct json *json, const struct region *region);
void put_json_loads(struct json *json, const struct view *view);
void put_json_histograms(struct json *json, const struct view *view);

#endif
