/* The calls of <cyclet/counters.h>, and what a listing of the counters needs of them. */
#ifndef CYCLET_COUNTERS_INTERNAL_H
#define CYCLET_COUNTERS_INTERNAL_H

#include <cyclet/counters.h>

#include "session.h"

/* What those calls have put on one core's counters. */
struct cyclet_counter_settings {
    uint32_t programmed;
    struct {
        uint32_t code;
        uint16_t id;
        uint8_t options;
    } of[CYCLET_PORT_COUNTERS];
};

/* The calling core's counters, and who has which. */
struct cyclet_chip {
    struct cyclet_unit unit;
    struct cyclet_target target;
    struct cyclet_port *port;
    struct cyclet_counter_settings *settings;
    uint32_t in_regions; /* those that regions or sampling use */
};

void cyclet_chip_open(struct cyclet_chip *chip);

#endif
