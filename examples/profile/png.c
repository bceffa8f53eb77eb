/* stb's PNG coder as Debian ships it. */
/* board: cv32e40p -idirafter /usr/include */
#include "png.h"

#include <stdint.h>
#include <string.h>

#define STBI_ONLY_PNG
#ifndef __clang_analyzer__ /* which finds faults in stb */
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb/stb_image.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

#define SIDE 16

static uint8_t picture[SIDE][SIDE][3];
static const uint8_t *file;
static int file_size;

void png_prepare(void)
{
    for (unsigned y = 0; y < SIDE; y++) {
        for (unsigned x = 0; x < SIDE; x++) {
            picture[y][x][0] = (uint8_t)(x * x + y * y);
            picture[y][x][1] = (uint8_t)(x * y * 3);
            picture[y][x][2] = (uint8_t)((x ^ y) * 8);
        }
    }
    file = stbi_write_png_to_mem((const uint8_t *)picture, 0, SIDE, SIDE, 3, &file_size);
}

bool png_decode(void)
{
    int width, height, channels;
    uint8_t *pixels = stbi_load_from_memory(file, file_size, &width, &height, &channels, 3);
    bool same =
        pixels && width == SIDE && height == SIDE && !memcmp(pixels, picture, sizeof picture);

    stbi_image_free(pixels);
    return same;
}
