#include <cyclet/cyclet.h>

#include "../hooks.h"

CYCLET_NO_FLOATS unsigned cyclet_zephyr_core(void)
{
    return this_cpu()->id;
}
