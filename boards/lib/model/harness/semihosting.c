/* Source: Arm, "Semihosting for AArch32 and AArch64". */
#include "semihosting.h"

#include "memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    SYS_OPEN = 0x01,
    SYS_CLOSE = 0x02,
    SYS_WRITE = 0x05,
    SYS_EXIT_EXTENDED = 0x20,
    FIRST_APPEND_MODE = 8
};

uint32_t semihosting_call(uint32_t operation, uint32_t arguments)
{
    static const char terminal[] = ":tt";
    uint32_t first = memory_word(arguments), second = memory_word(arguments + 4);

    if (operation == SYS_EXIT_EXTENDED)
        exit((int)(second & 0xFF));
    if (operation == SYS_OPEN) {
        if (memcmp(memory_at(first, sizeof terminal), terminal, sizeof terminal) != 0)
            return UINT32_MAX;
        return second >= FIRST_APPEND_MODE ? STDERR_FILENO : STDOUT_FILENO;
    }
    if (operation == SYS_CLOSE)
        return 0;
    if (operation != SYS_WRITE)
        machine_fail("semihosting call 0x%" PRIx32 " is not modelled", operation);
    uint32_t length = memory_word(arguments + 8);
    FILE *stream = first == STDERR_FILENO ? stderr : stdout;
    return length - (uint32_t)fwrite(memory_at(second, length), 1, length, stream);
}
