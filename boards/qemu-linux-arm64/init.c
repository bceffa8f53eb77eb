/* board: qemu-linux-arm64 */
/* The first process: runs the program, and passes its output and status on by semihosting. */
#define _GNU_SOURCE
#include "runtime.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/wait.h>
#include <unistd.h>

#define TRAPPED 125
#define NOT_RUN 126

uintptr_t board_semihost(uintptr_t operation, const uintptr_t *arguments)
{
    register uintptr_t x0 __asm__("x0") = operation;
    register const uintptr_t *x1 __asm__("x1") = arguments;

    __asm__ __volatile__("hlt 0xf000" : "+r"(x0) : "r"(x1) : "memory");
    return x0;
}

/* Until both pipes are closed. QEMU reads the buffer without a page fault, but read has just
 * written it. */
static void relay(int out, int errors)
{
    struct pollfd pipes[] = {{out, POLLIN, 0}, {errors, POLLIN, 0}};
    static char text[65536];

    while ((pipes[0].fd >= 0 || pipes[1].fd >= 0) && poll(pipes, 2, -1) > 0) {
        for (unsigned i = 0; i < 2; i++) {
            if (!pipes[i].revents)
                continue;
            ssize_t length = read(pipes[i].fd, text, sizeof text);
            if (length <= 0)
                pipes[i].fd = -1;
            else if (i)
                board_write_error(text, (size_t)length);
            else
                board_write(NULL, text, (size_t)length);
        }
    }
}

int main(void)
{
    int out[2];
    int errors[2];
    int status = 0;

    if (mount("proc", "/proc", "proc", 0, NULL) || mount("sysfs", "/sys", "sysfs", 0, NULL) ||
        mount("devtmpfs", "/dev", "devtmpfs", 0, NULL) || pipe2(out, O_CLOEXEC) ||
        pipe2(errors, O_CLOEXEC))
        board_exit(NOT_RUN);

    pid_t program = fork();
    if (program == 0) {
        dup2(out[1], STDOUT_FILENO);
        dup2(errors[1], STDERR_FILENO);
        execl("/program", "program", (char *)NULL);
        perror("init");
        _exit(NOT_RUN);
    }
    close(out[1]);
    close(errors[1]);
    relay(out[0], errors[0]);
    if (program < 0 || waitpid(program, &status, 0) < 0)
        board_exit(NOT_RUN);
    if (WIFEXITED(status))
        board_exit(WEXITSTATUS(status));

    const char *cause = strsignal(WTERMSIG(status));
    char line[80];
    board_write_error(line, (size_t)snprintf(line, sizeof line, "unexpected trap: %.60s\n", cause));
    board_exit(TRAPPED);
}
