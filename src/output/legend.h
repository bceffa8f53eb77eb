/* Flags in a printed report: a letter beside each figure, and advice for each letter below. */
#ifndef CYCLET_LEGEND_H
#define CYCLET_LEGEND_H

#include "line.h"

/* Writes the letters of a figure's flags, as "(wa) ", and notes them for the printer's legend. */
void cyclet_put_flags(struct cyclet_printer *printer, struct cyclet_line *text, uint32_t flags);

/* For each letter that was shown, says what happened and what to do: a line for each of its causes
 * that there has been since the start, or else its general meaning. */
void cyclet_put_legend(struct cyclet_printer *printer);

#endif
