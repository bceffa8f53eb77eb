/* `cyclet top`: a live view of the last interval. Dumps come from a stream or from a target, and
 * keys are served while the reader waits for the next bytes. */
#include <poll.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/target_options.h"
#include "model/view.h"
#include "top/screen.h"
#include "util/complain.h"
#include "write/report.h"

#define GROWTH_MS 200 /* between looks at a file that may grow */
#define WARY_DUMPS 10 /* after a reset has shown */

static struct {
    struct choice choice;
    const char *event;
    unsigned order;
    double interval;
    bool resets;
} given = {.interval = 1};

static struct {
    struct profile *before, *now;
    int64_t arrived; /* the last dump, in microseconds */
    double seconds;  /* since the one before */
    unsigned wary;
    char *event; /* the name of the one shown */
    bool ended, failed;
    struct target_source probe;
} top;

static volatile sig_atomic_t quitting;

static bool can_show(const struct column *column)
{
    return column && column->kind == COLUMN_EVENT && !(column->flags & CYCLET_FLAG_UNAVAILABLE);
}

/* The first that can be shown from this position on, going round; or NULL. */
static const struct column *event_from(unsigned index)
{
    const GPtrArray *columns = top.now->columns;

    for (unsigned i = 0; i < columns->len; i++)
        if (can_show(columns->pdata[(index + i) % columns->len]))
            return columns->pdata[(index + i) % columns->len];
    return NULL;
}

static const struct column *shown_event(void)
{
    const struct column *event =
        top.now ? column_named(top.now, top.event ? top.event : "cycles") : NULL;

    return !top.now || can_show(event) ? event : event_from(0);
}

static void draw(void)
{
    const struct column *event = shown_event();
    g_autofree char *summary = event ? profile_summary(top.now) : NULL;
    g_autofree char *period =
        top.before ? g_strdup_printf("in the last %.1f s", top.seconds) : g_strdup("so far");
    g_autofree char *title = event ? g_strdup_printf("%s: %s %s", summary, event->name, period)
                                   : g_strdup("cyclet top: waiting for results");
    g_autofree char *pause = top.probe.target ? target_pause_words(top.probe.target) : NULL;
    struct screen_content content = {title, top.ended ? "the stream has ended" : pause, NULL,
                                     top.now, (enum interval_order)given.order};
    enum resets resets = given.resets ? RESETS_ALWAYS : top.wary ? RESETS_SEEN : RESETS_NONE;
    struct interval interval;

    if (event) {
        interval = interval_of(top.before, top.now, event, resets, content.order);
        content.interval = &interval;
    }
    screen_draw(&content);
    if (event)
        interval_clear(&interval);
}

static void take_key(int key)
{
    const struct column *event = shown_event();

    if (key == 'q')
        quitting = true;
    if (key == 's')
        given.order = (given.order + 1) % INTERVAL_ORDERS;
    if (key == 'e' && event) {
        g_free(top.event);
        top.event = g_strdup(event_from(event->index + 1)->name);
    }
}

/* Serves keys until `fd` has something, or for so long unless that is negative. `fd` may be -1.
 * False if the user has quit. */
static bool wait_for(int fd, int64_t milliseconds)
{
    int64_t end = g_get_monotonic_time() / 1000 + milliseconds;
    struct pollfd watched[] = {{screen_keyboard(), POLLIN, 0}, {fd, POLLIN, 0}};
    int64_t left = milliseconds;

    /* A file that is long already is read to its end before it is drawn. */
    bool ready = poll(watched, 2, 0) > 0 && watched[1].revents;
    for (bool over = false;; ready = watched[1].revents) {
        for (int key; (key = screen_key()) >= 0;)
            take_key(key);
        if (watched[0].revents & (POLLHUP | POLLERR))
            quitting = true;
        if (quitting || ready || over)
            return !quitting;
        draw();
        (void)poll(watched, 2, milliseconds < 0 ? -1 : (int)left);
        left = end - g_get_monotonic_time() / 1000;
        over = milliseconds >= 0 && left <= 0;
    }
}

static ssize_t read_stream(void *user, int fd, char *bytes, size_t size)
{
    struct stat file;
    bool grows = !fstat(fd, &file) && S_ISREG(file.st_mode);

    while (wait_for(fd, -1)) {
        ssize_t got = read(fd, bytes, size);

        if (got > 0 && !target_source_save(user, bytes, (size_t)got))
            quitting = top.failed = true;
        if (got || !grows)
            return got;
        (void)wait_for(-1, GROWTH_MS);
    }
    return 0;
}

static ssize_t read_probe(void *user, int fd, char *bytes, size_t size)
{
    ssize_t got;

    for (bool first = !top.probe.dump; !(got = target_source_read(user, fd, bytes, size));
         first = false) {
        g_autoptr(GError) error = NULL;

        if (!wait_for(-1, first ? 0 : (int64_t)(given.interval * 1000)))
            return 0;
        if (target_source_fetch(&top.probe, &error))
            continue;
        screen_forget_messages();
        complain("%s", error->message);
        if (error->code != FAILURE_NOT_STARTED) {
            quitting = top.failed = true;
            return 0;
        }
        profile_free(g_steal_pointer(&top.before));
        profile_free(g_steal_pointer(&top.now));
    }
    return got;
}

static int take_dump(void *user, const struct profile *profile)
{
    int64_t now = g_get_monotonic_time();

    (void)user;
    if (profile->partial || top.failed) /* the next whole one makes a longer interval */
        return STATUS_FINE;
    screen_forget_messages();
    if (given.event && !can_show(column_named(profile, given.event))) {
        quitting = top.failed = true;
        return column_named(profile, given.event)
                   ? complain("top shows events that were counted, and '%s' is none", given.event)
                   : complain_of_column(profile, given.event);
    }
    profile_free(top.before);
    top.before = top.now;
    top.now = profile_rename(profile, NULL); /* a copy */
    top.seconds = (double)(now - top.arrived) / G_USEC_PER_SEC;
    top.arrived = now;
    if (top.before && interval_has_restart(top.before, top.now))
        profile_free(g_steal_pointer(&top.before));
    if (top.before && interval_has_reset(top.before, top.now))
        top.wary = WARY_DUMPS;
    else if (top.wary)
        top.wary--;
    return STATUS_FINE;
}

static void quit(int signal)
{
    (void)signal;
    quitting = true;
}

static int watch(const char *log)
{
    const struct sigaction action = {.sa_handler = quit};
    struct source source = {log ? read_stream : read_probe, &top.probe, .opens_nothing = !log};

    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (!screen_open())
        return STATUS_UNUSABLE;
    top.event = g_strdup(given.event);
    given.choice.source = &source;
    draw();
    (void)input_follow(log ? log : target_source_name(), &given.choice, take_dump, NULL);
    top.failed |= !quitting && !top.now;
    top.ended = true;
    if (!top.failed)
        (void)wait_for(-1, -1);
    screen_close(top.failed);
    profile_free(top.before);
    profile_free(top.now);
    g_free(top.event);
    return top.failed ? STATUS_UNUSABLE : STATUS_FINE;
}

static int run_top(int count, char **logs)
{
    if (count == !!target_options.gdb)
        return complain("top takes a stream of dumps, or --elf and --gdb");
    if (!target_source_open(&top.probe, &given.choice))
        return STATUS_UNUSABLE;

    int status = watch(count ? logs[0] : NULL);
    return target_source_close(&top.probe) ? status : STATUS_UNUSABLE;
}

static bool read_interval(const char *text)
{
    char *end = NULL;

    given.interval = g_ascii_strtod(text, &end);
    if (!*end && given.interval >= 0.01 && given.interval <= 3600)
        return true;
    return !complain("--interval takes seconds from 0.01 to 3600, not '%s'", text);
}

static const struct command_option options[] = {
    {"elf", "FILE", "the program", .text = &given.choice.elf},
    TARGET_OPTIONS,
    {"interval", "SECONDS", "the wait between reads of a target (default: 1)",
     .read = read_interval},
    {"event", "NAME", "the event to show first (default: cycles)", .text = &given.event},
    {"sort", "KEY", "the order of rows", .choice = &given.order, .choices = interval_orders},
    {"flat", NULL, "sum each region over every place in which it ran", .on = &given.choice.flat},
    {"resets", NULL, "the firmware calls cyclet_reset(NULL) after each dump", .on = &given.resets},
    {0},
};

const struct command command_top = {
    .name = "top",
    .operands = "[LOG]",
    .most = 1,
    .summary = "a live view of tasks, handlers and regions",
    .about = "Shows what ran between the last two dumps. They come from a debug probe, or from a "
             "serial port, a pipe or a log that grows.\n"
             "The keys are s for the next order, e for the next event and q to quit.",
    .examples = "cyclet top --elf firmware.elf --gdb localhost:3333\n"
                "stty -F /dev/ttyUSB0 115200 && cyclet top /dev/ttyUSB0\n",
    .options = options,
    .run = run_top,
};
