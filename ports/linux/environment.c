/* CYCLET_EVENTS and CYCLET_OUTPUT. A set-user-ID program heeds neither. */
#define _GNU_SOURCE
#include "perf.h"

#include <cyclet/linux.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../../src/results/results.h"

/* How often the dump at exit waits, for about 50 us, for another thread's report to end. */
#define MAX_WAITS 40000

/* An absolute path, as the program may change its directory; or empty. */
static char output[2 * PATH_MAX];
static pid_t starter;

void cyclet_write_file(void *file, const char *text, size_t length)
{
    (void)fwrite(text, 1, length, file);
}

static const char *variable(const char *name)
{
    const char *value = secure_getenv(name);

    return value && *value ? value : NULL;
}

/* With no PMU, cycles stay in the default list, so that every report says why they are missing. */
const char *cyclet_port_list(struct cyclet_port *port, const char *events)
{
    const char *chosen = variable("CYCLET_EVENTS");

    if (chosen)
        return chosen;
    return events || !port->refusal ? events : "task-clock,page-faults,cycles";
}

static int has_calls(void *user, const struct cyclet_region *region)
{
    (void)user;
    return region->calls > 0;
}

/* What follows may run in a signal's handler that calls exit. It takes no lock of the C library's,
 * as malloc or a FILE would, and little stack. */
struct dump_file {
    int fd, error;
    size_t length;
    char path[sizeof output + 24];
    char text[BUFSIZ];
};

/* "%p" stands for the process's id. Without it, a child adds its id to keep off its parent's file.
 */
static void choose_path(struct dump_file *file)
{
    const char *mark = strstr(output, "%p");
    long id = getpid();

    if (mark)
        (void)snprintf(file->path, sizeof file->path, "%.*s%ld%s", (int)(mark - output), output, id,
                       mark + 2);
    else
        (void)snprintf(file->path, sizeof file->path, id == starter ? "%s" : "%s.%ld", output, id);
}

static void flush(struct dump_file *file)
{
    for (size_t done = 0; done < file->length && !file->error;) {
        ssize_t written = write(file->fd, file->text + done, file->length - done);

        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            file->error = errno;
    }
    file->length = 0;
}

static void append(void *user, const char *text, size_t length)
{
    struct dump_file *file = user;

    while (length--) {
        file->text[file->length++] = *text++;
        if (file->length == sizeof file->text)
            flush(file);
    }
}

static void complain(struct dump_file *file)
{
    const char *parts[] = {"cyclet: cannot write ", file->path, ": ", strerror(file->error), "\n"};

    file->fd = STDERR_FILENO;
    file->error = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        append(file, parts[i], strlen(parts[i]));
    flush(file);
}

static void write_dump(struct dump_file *file)
{
    for (unsigned waits = 0; !file->error && cyclet_dump(append, file) == CYCLET_ERR_BUSY;
         waits++) {
        file->error = waits < MAX_WAITS ? 0 : EBUSY;
        cyclet_linux_relax();
    }
    flush(file);
    if (close(file->fd) != 0 && !file->error)
        file->error = errno;
}

static void dump_at_exit(void)
{
    static struct dump_file file;

    if (!*output)
        return;
    if (cyclet_thread.walking) /* that report will never go on */
        cyclet_walk_release();
    if (getpid() != starter && cyclet_walk(has_calls, NULL) <= 0)
        return;
    choose_path(&file);
    file.fd = open(file.path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    file.error = file.fd < 0 ? errno : 0;
    if (!file.error)
        write_dump(&file);
    if (file.error)
        complain(&file);
}

bool cyclet_linux_dumps_at_exit(void)
{
    static bool registered;
    const char *name = variable("CYCLET_OUTPUT");
    char folder[PATH_MAX] = "";

    *output = '\0';
    if (!name)
        return false;

    /* A path that is cut here is still too long to open, which the dump then reports. */
    bool relative = name[0] != '/' && getcwd(folder, sizeof folder);
    starter = starter ? starter : getpid();
    (void)snprintf(output, sizeof output, "%s%s%s", relative ? folder : "", relative ? "/" : "",
                   name);
    registered = registered || atexit(dump_at_exit) == 0;
    return true;
}
