/* Debian's libstb-dev, compiled for the target. */
/* board: host -isystem /usr/include/stb */
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_resize.h>
#include <stb_image_write.h>
