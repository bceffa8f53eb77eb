/* The units of work in a call, for each region that has been given some. */
#ifndef CYCLET_UNITS_H
#define CYCLET_UNITS_H

#include "../tree/feature.h"

struct cyclet_units {
    struct cyclet_units *next;
    const char *region;
    const char *unit; /* the one copy of this text, so that equal units have equal addresses */
    uint32_t count;
    bool mixed; /* the region has calls from before a change */
};

struct cyclet_units_list {
    struct cyclet_feature feature;
    struct cyclet_units *first;
    const char *printing; /* the unit whose table is being written */
};

extern const struct cyclet_hooks cyclet_units_hooks;

#endif
