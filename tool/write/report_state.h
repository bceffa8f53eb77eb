/* What a target was doing when a probe read it. */
#ifndef TOOL_REPORT_STATE_H
#define TOOL_REPORT_STATE_H

#include "model/view.h"
#include "write/page.h"

/* The regions that were open, and the end of the timeline. */
void state_page(struct page *page, const struct view *view);

#endif
