/* C++ on newlib, with its own vector table and a function in RAM, which a veneer reaches. */
/* board: host */
#include <stdio.h>

#include "kept.h"

extern "C" void _start();

__attribute__((section(".isr_vector"), used)) static void (*const vectors[])() = {
    reinterpret_cast<void (*)()>(0x20020000), _start};

namespace dsp
{
template <typename T> class filter
{
    T sum = 0;

  public:
    KEPT T step(T value, int gain)
    {
        return sum += value * gain;
    }
};

KEPT __attribute__((section(".ramfunc"))) int in_ram(int value)
{
    return value + 1;
}
} // namespace dsp

int main()
{
    dsp::filter<int> filter;
    int sum = 0;

    for (int i = 0; i < 5; i++)
        sum = filter.step(dsp::in_ram(i), 2);
    printf("sum %d\n", sum);
    return 0;
}
