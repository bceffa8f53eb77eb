/* Makes code of the port's inline function for the core's number, which settings can change. */
/* board: qemu-rv32 -DCYCLET_CORES=2 */
#include <cyclet/port.h>

#if CYCLET_CORES > 1
unsigned core_number(void)
{
    return cyclet_port_core();
}
#endif
