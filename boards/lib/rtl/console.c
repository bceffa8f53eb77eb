/* Console and exit for programs on the RTL test benches. */
#include "devices.h"
#include "runtime.h"

static void store(uintptr_t device, uint8_t value)
{
    *(volatile uint32_t *)device = value; /* NOLINT(performance-no-int-to-ptr) */
#ifdef BOARD_CVA6
    __asm__ volatile("fence"); /* or its write buffer merges this store with the next */
#endif
}

static void send(uintptr_t device, const char *text, size_t length)
{
    while (length--)
        store(device, (uint8_t)*text++);
}

void board_write(void *user, const char *text, size_t length)
{
    (void)user;
    send(DEVICE_CONSOLE, text, length);
}

void board_write_error(const char *text, size_t length)
{
    send(DEVICE_ERROR, text, length);
}

void board_exit(int status)
{
    for (;;)
        store(DEVICE_EXIT, (uint8_t)status);
}
