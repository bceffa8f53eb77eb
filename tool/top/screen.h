/* The terminal of `cyclet top`. While it is open, what goes to standard error is kept, and the
 * latest line of it is shown. */
#ifndef TOOL_SCREEN_H
#define TOOL_SCREEN_H

#include "top/interval.h"

struct screen_content {
    const char *title, *note;        /* the second may be NULL */
    const struct interval *interval; /* NULL before the first dump */
    const struct profile *profile;   /* whose causes explain the flags */
    enum interval_order order;
};

/* False, with a complaint, if there is no terminal. */
bool screen_open(void);

/* With `replay`, the latest message goes to standard error after all. */
void screen_close(bool replay);

void screen_draw(const struct screen_content *content);

/* Stops showing the messages so far. */
void screen_forget_messages(void);

/* To wait on for keys. */
int screen_keyboard(void);

/* The next key, or -1 if none is waiting. A change of size counts as one. */
int screen_key(void);

#endif
