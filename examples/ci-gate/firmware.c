/* Shrinks a camera's frame and sends it as a JPEG. The input is fixed, so that only a change in the
 * code changes the counts. */
/* board: host -isystem /usr/include/stb */
#include <math.h>
#include <stb_image_resize.h>
#include <stb_image_write.h>
#include <stdio.h>

#ifndef QUALITY
#define QUALITY 75
#endif

#define FRAME 96
#define THUMBNAIL 64

static unsigned char frame[FRAME][FRAME], thumbnail[THUMBNAIL][THUMBNAIL];

static void capture(void)
{
    for (int y = 0; y < FRAME; y++)
        for (int x = 0; x < FRAME; x++)
            frame[y][x] = (unsigned char)(128 + 100 * sinf((float)(x * y) / 80));
}

static void send(void *sent, void *bytes, int size)
{
    (void)bytes;
    *(int *)sent += size;
}

int main(void)
{
    int sent = 0;

    capture();
    if (!stbir_resize_uint8(*frame, FRAME, FRAME, 0, *thumbnail, THUMBNAIL, THUMBNAIL, 0, 1) ||
        !stbi_write_jpg_to_func(send, &sent, THUMBNAIL, THUMBNAIL, 1, thumbnail, QUALITY))
        return 1;
    printf("sent %d bytes\n", sent);
    return 0;
}
