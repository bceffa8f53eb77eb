/* Where a level can go next, and so which task a block belongs to. */
#ifndef TOOL_EXPECT_H
#define TOOL_EXPECT_H

#include "plugin/tasks.h"

enum match {
    MATCH_NONE,
    MATCH_POSSIBLE, /* its last instruction went through a register, so it may have gone there */
    MATCH_EXACT
};

struct place {
    struct task *task; /* NULL if none was found */
    struct level *level;
};

/* On Cortex-M any branch may be conditional, and a handler ends with an ordinary return. */
extern bool thumb;

/* Whether `to` is where the level's last block goes if it does not branch, or must run again. */
bool goes_on(const struct level *level, const struct block *to);

/* Whether `to` is where the level's top call returns. */
bool returns(const struct level *level, const struct block *to);

enum match expects(const struct level *level, const struct block *to);

/* The level of a task that matches at least so well, or NULL. */
struct level *level_expecting(struct task *task, const struct block *to, enum match least);

/* Another task that waits at exactly this block. `several` says whether that was a guess. */
struct place waiting_task(const struct block *to, bool *several);

/* How many of the level's calls stay open if control comes back to this block, as by longjmp; 0 if
 * it is in none of them. */
unsigned depth_of_caller(const struct level *level, const struct block *to);

#endif
