#include <stdio.h>

int measure(void (*sink)(void *user, const char *text, size_t length));

static void put(void *user, const char *text, size_t length)
{
    (void)user;
    fwrite(text, 1, length, stdout);
}

int main(void)
{
    return measure(put);
}
