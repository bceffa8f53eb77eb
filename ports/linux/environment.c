/* CYCLET_EVENTS and CYCLET_OUTPUT. A set-user-ID program heeds neither. */
#define _GNU_SOURCE
#include "perf.h"

#include <cyclet/linux.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *output; /* an absolute path, as the program may change its directory */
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

/* "%p" stands for the process's id. Without it, a child adds its id to keep off its parent's file.
 */
static char *output_path(void)
{
    const char *mark = strstr(output, "%p");
    long id = getpid();
    char *path = NULL;
    int length = mark ? asprintf(&path, "%.*s%ld%s", (int)(mark - output), output, id, mark + 2)
                      : asprintf(&path, id == starter ? "%s" : "%s.%ld", output, id);

    return length < 0 ? NULL : path;
}

static void dump_at_exit(void)
{
    if (!output || (getpid() != starter && cyclet_walk(has_calls, NULL) <= 0))
        return;

    char *path = output_path();
    FILE *file = path ? fopen(path, "we") : NULL;
    bool written = false;
    if (file) {
        written = cyclet_dump(cyclet_write_file, file) != CYCLET_ERR_BUSY;
        errno = written ? errno : EBUSY;
        written = !ferror(file) && written;
        written = fclose(file) == 0 && written;
    }
    if (!written)
        (void)fprintf(stderr, "cyclet: cannot write %s: %s\n", path ? path : output,
                      strerror(errno));
    free(path);
}

bool cyclet_linux_dumps_at_exit(void)
{
    static bool registered;
    const char *name = variable("CYCLET_OUTPUT");
    char folder[PATH_MAX] = "";

    free(output);
    output = NULL;
    if (!name)
        return false;
    bool relative = name[0] != '/' && getcwd(folder, sizeof folder);
    if (asprintf(&output, "%s%s%s", relative ? folder : "", relative ? "/" : "", name) < 0)
        output = NULL;
    starter = starter ? starter : getpid();
    registered = registered || atexit(dump_at_exit) == 0;
    return true;
}
