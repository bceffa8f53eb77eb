/* What a dump says of the samples. */
#ifndef HEARD_H
#define HEARD_H

#include <stdint.h>

struct heard {
    uint64_t samples, dropped, entries;
    uint64_t in_region;  /* directly under the region that was asked about */
    uint64_t at_address; /* likewise */
    uint64_t claimed;    /* what the sampling record gives as the sum */
};

struct heard hear(const char *region, uintptr_t address);

#endif
