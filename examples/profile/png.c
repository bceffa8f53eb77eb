/* stb's PNG coder as Debian ships it, on a heap that is never freed. */
/* board: mor1kx -Iexamples/profile/libc -idirafter /usr/include */
#include "png.h"

#include <stdint.h>
#include <string.h>

#define SIDE 16

static uint64_t heap[64 * 1024];
static size_t used;

static void *grow(const void *old, size_t old_size, size_t size)
{
    size_t words = (size + sizeof *heap - 1) / sizeof *heap;

    if (words > sizeof heap / sizeof *heap - used)
        return NULL;
    void *block = &heap[used];
    used += words;
    return old ? memcpy(block, old, old_size) : block;
}

#define STBI_MALLOC(size) grow(NULL, 0, size)
#define STBI_REALLOC_SIZED grow
#define STBI_FREE(block) ((void)(block))
#define STBI_ASSERT(condition) ((void)0)
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_THREAD_LOCALS
#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>

#define STBIW_MALLOC STBI_MALLOC
#define STBIW_REALLOC_SIZED grow
#define STBIW_FREE STBI_FREE
#define STBIW_ASSERT STBI_ASSERT
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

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
    size_t before = used;
    int width, height, channels;
    const uint8_t *pixels = stbi_load_from_memory(file, file_size, &width, &height, &channels, 3);

    used = before;
    return pixels && width == SIDE && height == SIDE && !memcmp(pixels, picture, sizeof picture);
}
