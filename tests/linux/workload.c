/* For perf-stat.sh: prints the total of the first of CYCLET_EVENTS over work of a given size. */
/* board: linux */
#include "support.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    unsigned size = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 0;
    struct cyclet_stats stats;

    start(NULL);
    CYCLET_BEGIN("work");
    touch(size);
    for (unsigned i = 0; i < size * 1000; i++)
        NOPS(10);
    CYCLET_END("work");
    if (cyclet_get_nth("work", 0, &stats) < 0)
        return 1;
    return printf("%" PRIu64 "\n", stats.total) < 0;
}
