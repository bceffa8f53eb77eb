/* forge <records >dump */
#include <stdio.h>

#include "seal.h"

int main(void)
{
    g_autoptr(GString) dump = g_string_new(NULL);
    g_autofree char *records = NULL;
    size_t size;

    if (!g_file_get_contents("/dev/stdin", &records, &size, NULL))
        return 1;
    seal(dump, records, size);
    return fwrite(dump->str, 1, dump->len, stdout) != dump->len;
}
