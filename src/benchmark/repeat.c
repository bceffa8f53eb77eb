/* The counting of CYCLET_BENCHMARK's turns. */
#include <cyclet/benchmark.h>

#include "../base/compiler.h"

/* These stay out of line under link-time optimisation too, and so out of the body's counts. */
CYCLET_ONE_COPY void cyclet_repeat_finish_(struct cyclet_repeat_ *loop)
{
    if (loop->paused)
        CYCLET_RESUME();
    loop->paused = 0;
}

CYCLET_ONE_COPY int cyclet_repeat_next_(struct cyclet_repeat_ *loop)
{
    if (loop->warmups) {
        if (!loop->paused)
            CYCLET_PAUSE();
        loop->paused = 1;
        loop->warmups--;
        return 1;
    }
    cyclet_repeat_finish_(loop);
    if (!loop->repetitions)
        return 0;
    loop->repetitions--;
    return 1;
}
