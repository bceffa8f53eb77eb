/* A report's doubts as advice: what happened, what to do, and where. */
#ifndef TOOL_ADVICE_H
#define TOOL_ADVICE_H

#include "model/doubts.h"
#include "write/json.h"
#include "write/page.h"

/* Appends "a, b and 3 more". */
void put_places(GString *to, const struct places *places);

/* An object with the keys "names" and "more". */
void put_json_places(struct json *json, const char *key, const struct places *places);

/* A section with this title, or nothing if there is no doubt. */
void advice_page(struct page *page, const char *title, const struct doubts *doubts);

/* The key "doubts". */
void advice_json(struct json *json, const struct doubts *doubts);

/* Whether each deadline held, and why not. */
void answers_page(struct page *page, const struct view *view);

#endif
