/* Merging a finished task's tree into another. */
#ifndef CYCLET_MERGE_H
#define CYCLET_MERGE_H

#include "../tree/tree.h"

/* Moves a tree's figures into another and frees its nodes. Neither is in use. False if it had to
 * stop, for a reader or for lack of memory; nothing is lost, and it can go on later. */
bool cyclet_tree_merge(struct cyclet_node *to, struct cyclet_node *from);

#endif
