/* Functions for names.sh, which compiles this with -finstrument-functions. */
#include <board.h>
#include <cyclet/cyclet.h>

static uint64_t memory[2048];
static volatile int total;

namespace dsp
{

template <typename T> struct filter {
    __attribute__((noinline)) void step(T sample)
    {
        cyclet::scope inside("inside");
        total = total + sample;
#ifdef GROWN
        total = total * total * total * total * total * total * total * total * total * total;
#endif
    }
};

} // namespace dsp

extern "C" __attribute__((noinline)) void plain(void)
{
    dsp::filter<short> filter;

    filter.step(1);
    filter.step(2);
}

int main()
{
    if (cyclet_start(nullptr, memory, sizeof memory) < 0)
        return 1;
    plain();
    cyclet_stop();
    return cyclet_dump(board_write, nullptr);
}
