/* Integer work with many short functions, as firmware has: sorting, formatting, parsing, a checksum
 * and compression. Floating point would flatter the plugin, since QEMU is slow at it. */
/* board: host -DROUNDS=1 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#define READINGS 200

static int readings[READINGS];
static char text[READINGS * 16];
static volatile uint32_t result;

static int compare(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static uint32_t checksum(const char *bytes)
{
    uint32_t crc = UINT32_MAX;

    for (; *bytes; bytes++) {
        crc ^= (unsigned char)*bytes;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (0xedb88320 & -(crc & 1));
    }
    return ~crc;
}

static void one_round(uint32_t seed)
{
    size_t length = 0;
    int packed;

    for (int i = 0; i < READINGS; i++) {
        seed = seed * 1664525 + 1013904223;
        readings[i] = (int)(seed >> 16);
    }
    qsort(readings, READINGS, sizeof *readings, compare);
    for (int i = 0; i < READINGS; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%d ", readings[i]);
    for (char *at = text; at < text + length - 1;)
        result += (uint32_t)strtol(at, &at, 10);
    result += checksum(text);
    free(stbi_zlib_compress((unsigned char *)text, (int)length / 4, &packed, 5));
    result += (uint32_t)packed;
}

int main(void)
{
    for (uint32_t i = 0; i < ROUNDS; i++)
        one_round(i);
    return 0;
}
