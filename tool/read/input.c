#include "read/input.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "elf/samples_name.h"
#include "model/meaning.h"
#include "read/decode.h"
#include "util/complain.h"

#define CHUNK (1 << 17)

struct input {
    const char *name;
    const struct choice *choice;
    struct symbols *symbols;
    struct profile **sum;
    int (*show)(void *user, const struct profile *profile);
    void *user;
    GQueue latest; /* dumps, as many as a choice from the end needs */
    int64_t dumps;
    int status;
    bool done;
};

static void tell_damage(struct input *in, const struct dump *dump)
{
    for (const char *note = dump->damage->str; *note; note += strlen(note) + 1)
        in->status = complain("%s: %s", in->name, note);
    if (dump->refusal)
        in->status = complain("%s: %s", in->name, dump->refusal);
    else if (dump->faults)
        complain("%s: the dump is partial: capture it again%s", in->name,
                 in->dumps > 1 && !in->show ? ", or choose another with --dump" : "");
}

/* Regions of different CPUs stay apart, so their names need not agree. */
static bool can_merge(struct input *in, const struct profile *sum, const struct profile *run)
{
    for (unsigned i = 0; i < run->columns->len && !g_strcmp0(sum->cpu, run->cpu); i++) {
        const struct column *column = run->columns->pdata[i];
        const struct column *earlier = profile_find_column(sum, column);

        if (meanings_differ(earlier, column))
            return !complain("%s: '%s' counts %s, but %s in an earlier dump", in->name,
                             column->name, column->meaning, earlier->meaning);
    }
    return true;
}

static void merge(struct input *in, const struct profile *run)
{
    if (can_merge(in, *in->sum, run) && profile_merge(*in->sum, run))
        return;
    if ((*in->sum)->excess)
        complain("%s: merging passes the limit of %s", in->name, (*in->sum)->excess);
    in->status = STATUS_UNUSABLE;
    in->done = true;
    profile_free(g_steal_pointer(in->sum));
}

static void use(struct input *in, struct dump *dump)
{
    struct profile *run = decode_dump(dump);

    tell_damage(in, dump);
    in->done = dump->refusal && !in->show;
    dump_free(dump);
    if (!run)
        return;

    const char *mismatch = profile_name(&run, in->symbols);
    if (mismatch) {
        in->status = complain("%s is not the program that wrote %s: %s", in->choice->elf, in->name,
                              mismatch);
        in->done = !in->show;
        profile_free(run);
        return;
    }
    if (in->choice->flat) {
        struct profile *tree = run;

        run = profile_flatten(tree);
        profile_free(tree);
    }
    if (in->show) {
        int status = in->show(in->user, run);

        in->status = MAX(in->status, status);
        in->done = fflush(stdout) || ferror(stdout); /* main says why */
    } else if (!*in->sum) {
        *in->sum = g_steal_pointer(&run);
    } else {
        merge(in, run);
    }
    profile_free(run);
}

static void found(void *user, struct dump *dump)
{
    struct input *in = user;
    int64_t wanted = in->choice->dump;

    in->dumps++;
    if (!in->done && (in->show || !wanted || wanted == in->dumps)) {
        use(in, dump);
        in->done |= wanted == in->dumps && !in->show;
        return;
    }
    g_queue_push_tail(&in->latest, dump);
    if (in->latest.length > -wanted)
        dump_free(g_queue_pop_head(&in->latest));
}

/* A serial port starts out echoing what it receives, back to the board. Its speed is left alone. */
static bool make_raw(int fd, struct termios *before)
{
    if (tcgetattr(fd, before))
        return false;

    struct termios raw = *before;
    raw.c_lflag &= ~(tcflag_t)(ECHO | ECHONL | ICANON | ISIG | IEXTEN);
    raw.c_iflag &= ~(tcflag_t)(ICRNL | IXON);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    return !tcsetattr(fd, TCSANOW, &raw);
}

static void read_all(struct input *in, int fd, bool serial)
{
    static char chunk[CHUNK];
    struct log *log = log_new(found, in);
    const struct source *source = in->choice->source;
    ssize_t size = 0;

    if (in->show || !in->choice->dump)
        log_drop_flushes(log);
    while (!in->done && (size = source ? source->read(source->user, fd, chunk, CHUNK)
                                       : read(fd, chunk, CHUNK)) > 0)
        log_feed(log, chunk, (size_t)size);
    if (size < 0 && !(serial && errno == EIO)) { /* which is how a port hangs up */
        in->status = complain("%s: %s", in->name, g_strerror(errno));
        in->done = true;
    }
    log_close(log);
}

static void choose_at_end(struct input *in)
{
    int64_t wanted = in->choice->dump;

    if (!in->dumps)
        in->status = complain("%s: no dump found. Call cyclet_dump(sink, user) in the firmware and "
                              "capture the console; cyclet_print's table is not a dump",
                              in->name);
    else if (ABS(wanted) > in->dumps)
        in->status = complain("%s: there is no dump %" PRId64 ": the log has %" PRId64, in->name,
                              wanted, in->dumps);
    else if (in->latest.length)
        use(in, g_queue_pop_head(&in->latest));
}

static int read_path(struct input *in, const char *path)
{
    bool piped = !strcmp(path, "-");
    bool standard = piped || (in->choice->source && in->choice->source->opens_nothing);
    int fd = standard ? STDIN_FILENO : open(path, O_RDONLY | O_NOCTTY);
    struct termios before;

    in->name = piped ? "standard input" : path;
    if (fd < 0)
        return complain("%s: %s", path, g_strerror(errno));
    if (!standard && isatty(fd) && !in->show && in->choice->dump <= 0) {
        close(fd);
        return complain("%s: a serial port has no last dump: use --follow, or --dump 1", path);
    }

    bool serial = !standard && make_raw(fd, &before);
    read_all(in, fd, serial);
    if (serial)
        tcsetattr(fd, TCSANOW, &before);
    if (!standard)
        close(fd);
    if (!in->done)
        choose_at_end(in);
    while (in->latest.length)
        dump_free(g_queue_pop_head(&in->latest));
    return in->status;
}

static int read_named(struct input *in, const char *path)
{
    if (in->choice->elf && !(in->symbols = symbols_open(in->choice->elf)))
        return STATUS_UNUSABLE;

    int status = read_path(in, path);
    symbols_free(in->symbols);
    return status;
}

int input_read(const char *path, const struct choice *choice, struct profile **sum)
{
    return read_named(&(struct input){.choice = choice, .sum = sum}, path);
}

int input_follow(const char *path, const struct choice *choice,
                 int (*show)(void *user, const struct profile *profile), void *user)
{
    return read_named(&(struct input){.choice = choice, .show = show, .user = user}, path);
}
