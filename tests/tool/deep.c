/* Eight nested regions, which is the most memory that eight can take. Fails if any is lost. */
/* board: qemu-rv64 */
#include <cyclet/cyclet.h>

extern const char events[];
extern uint64_t memory[];
extern const size_t size;

#define AROUND(name, inside) \
    CYCLET_BEGIN(name); \
    inside; \
    CYCLET_END(name)

int main(void)
{
    struct cyclet_info info;

    if (cyclet_start(events, memory, size))
        return 1;
    AROUND("a",
           AROUND("b",
                  AROUND("c", AROUND("d", AROUND("e", AROUND("f", AROUND("g", AROUND("h", ))))))));
    return cyclet_get_info(&info) || info.lost;
}
