/* A user's code in standard C, for a compiler that has no GNU extensions. */
#include <cyclet/selftest.h>
#include <cyclet/tasks.h>

int measure(cyclet_sink sink);

int measure(cyclet_sink sink)
{
    static uint64_t memory[4096];

    if (cyclet_start(NULL, memory, sizeof memory) < 0)
        return 1;
    for (int i = 0; i < 10; i++) {
        CYCLET_BEGIN("plain");
        CYCLET_FORGET(i);
        CYCLET_PAUSE();
        cyclet_poll();
        CYCLET_RESUME();
        CYCLET_KEEP(i + 1);
        CYCLET_END("plain");
    }
    return cyclet_dump(sink, NULL) < 0;
}
