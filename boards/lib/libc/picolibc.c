/* What picolibc expects of a system. All of it is weak, so that a program's own version wins.
 * sections.ld has the heap. Source: picolibc 1.8, <stdio.h> and <picotls.h>. */
#include <picolibc.h>
#include <picotls.h>
#include <stdio.h>
#include <unistd.h>

#include "runtime.h"

#define WEAK __attribute__((weak))

static int put_output(char c, FILE *stream)
{
    board_write(stream, &c, 1);
    return (unsigned char)c;
}

static int put_error(char c, FILE *stream)
{
    (void)stream;
    board_write_error(&c, 1);
    return (unsigned char)c;
}

static int get_nothing(FILE *stream)
{
    (void)stream;
    return _FDEV_EOF;
}

/* NOLINTBEGIN(cert-fio38-c,misc-non-copyable-objects): this is how picolibc makes a stream */
static FILE console = FDEV_SETUP_STREAM(put_output, get_nothing, NULL, _FDEV_SETUP_RW);
static FILE errors = FDEV_SETUP_STREAM(put_error, NULL, NULL, _FDEV_SETUP_WRITE);
/* NOLINTEND(cert-fio38-c,misc-non-copyable-objects) */

WEAK FILE *const stdin = &console;
WEAK FILE *const stdout = &console;
WEAK FILE *const stderr = &errors;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the libraries' names */

WEAK void _exit(int status)
{
    board_exit(status);
}

/* exit calls this if it exists. On RV64, code cannot reach the address 0 of one that does not. */
WEAK void _fini(void)
{
}

#ifdef __aarch64__
/* picolibc's ungetc calls libgcc's atomics, which ask Linux what the CPU has. */
WEAK unsigned long __getauxval(unsigned long type)
{
    (void)type;
    return 0;
}
#endif

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void start_thread_locals(void)
{
    extern const char board_tls_image[], board_tls_image_end[];
    extern char board_tls[];

    for (size_t i = 0; i < (uintptr_t)board_tls_image_end - (uintptr_t)board_tls_image; i++)
        board_tls[i] = board_tls_image[i];
    _set_tls(board_tls);
}

#define BEFORE_CONSTRUCTORS __attribute__((section(".preinit_array"), used))

BEFORE_CONSTRUCTORS static void (*const first_call)(void) = start_thread_locals;
