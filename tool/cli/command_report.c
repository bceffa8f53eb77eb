/* `cyclet report`: the dumps of a log, in one of many formats. */
#include "cli/command.h"
#include "cli/target_options.h"
#include "util/complain.h"
#include "write/report.h"

enum format {
    FORMAT_TABLE,
    FORMAT_JSON,
    FORMAT_MARKDOWN,
    FORMAT_HTML,
    FORMAT_CSV,
    FORMAT_FOLDED,
    FORMAT_CALLGRIND,
    FORMAT_PERFETTO
};

/* Each in the order of its enum. */
static const char *const formats[] = {"table",  "json",      "markdown", "html", "csv",
                                      "folded", "callgrind", "perfetto", NULL};
static int (*const writers[])(FILE *, const struct view *) = {
    report_table, report_json,   report_markdown,  report_html,
    report_csv,   report_folded, report_callgrind, report_perfetto};
static const char *const orders[] = {"run", "name", "calls", "total", "self", "mean", "max", NULL};

static struct {
    unsigned format, order;
    struct selection selection;
    struct choice choice;
    bool merge, follow;
} given;

static bool read_events(const char *text)
{
    add_names(&given.selection.events, text);
    return true;
}

static bool read_elf(const char *text)
{
    if (given.choice.elf)
        return !complain("--elf is given too often: report takes one");
    given.choice.elf = text;
    return true;
}

static bool read_dump(const char *text)
{
    if (g_ascii_string_to_signed(text, 10, -INT_MAX, INT_MAX, &given.choice.dump, NULL) &&
        given.choice.dump)
        return true;
    return !complain("--dump counts from 1 for the first, or from -1 for the last; not '%s'", text);
}

static int show(void *user, const struct profile *profile)
{
    struct view *view = view_new(profile, &given.selection);
    int status = view ? writers[given.format](stdout, view) : STATUS_UNUSABLE;

    (void)user;
    if (given.follow && given.format != FORMAT_JSON)
        fputc('\n', stdout);
    fflush(stdout);
    view_free(view);
    return status;
}

static int report_target(void)
{
    struct target_source probe = {0};
    struct source source = {target_source_read, &probe, .opens_nothing = true};
    struct profile *profile = NULL;
    g_autoptr(GError) error = NULL;
    int status;

    if (!target_source_open(&probe, &given.choice))
        return STATUS_UNUSABLE;
    given.choice.source = &source;
    if (target_source_fetch(&probe, &error)) {
        g_autofree char *pause = target_pause_words(probe.target);

        if (pause)
            complain("note: %s", pause);
        status = input_read(target_source_name(), &given.choice, &profile);
    } else {
        status = complain("%s", error->message);
    }
    if (profile) {
        profile->probed = true;
        status |= show(NULL, profile);
    }
    profile_free(profile);
    return target_source_close(&probe) ? status : STATUS_UNUSABLE;
}

/* Complains, and returns false, unless the options name one source and suit it. */
static bool has_one_source(int logs)
{
    if (!!logs + !!target_options.gdb + !!target_options.ram != 1)
        return !complain(
            "usage: cyclet report takes a LOG, --gdb or --ram; see `cyclet report --help`");
    if (!logs && (given.choice.dump || given.merge || given.follow))
        return !complain("--dump, --merge and --follow are for logs: to watch a target, use "
                         "`cyclet top`");
    if (logs && (target_save_path || target_options.timeout || target_options.no_resume))
        return !complain("--save, --timeout and --no-resume are for a target, not a log");
    return true;
}

static int report(int count, char **logs)
{
    struct profile *profile = NULL;
    int status = STATUS_FINE;

    if (!has_one_source(count))
        return STATUS_UNUSABLE;
    if ((given.choice.dump != 0) + given.merge + given.follow > 1)
        return complain("--dump, --merge and --follow each choose dumps: give only one");
    if (count > 1 && !given.merge)
        return complain("report takes one log, or several with --merge");
    if (given.follow && (given.format == FORMAT_HTML || given.format >= FORMAT_CALLGRIND))
        return complain("a file of this format holds one report, so it cannot --follow");
    given.selection.order = (enum order)given.order;
    if (!given.choice.dump && !given.merge)
        given.choice.dump = -1;
    if (!count)
        return report_target();
    if (given.follow)
        return input_follow(logs[0], &given.choice, show, NULL);

    for (int i = 0; i < count; i++)
        status |= input_read(logs[i], &given.choice, &profile);
    if (profile)
        status |= show(NULL, profile);
    profile_free(profile);
    return status;
}

static const struct command_option options[] = {
    {"format", "FORMAT", "what to write", .choice = &given.format, .choices = formats},
    {"event", "LIST",
     "only these events and metrics; the first is the one to sort by and to fold (default: "
     "cycles); samples, or samples:EVENT, chooses samples",
     .read = read_events},
    {"sort", "KEY", "the order of siblings", .choice = &given.order, .choices = orders},
    {"filter", "PATTERN",
     "only regions or contexts of this name or path, and what is inside them; * and ? are "
     "wildcards; may be repeated",
     .list = &given.selection.filters},
    {"flat", NULL, "sum each region over every place in which it ran", .on = &given.choice.flat},
    {"elf", "FILE", "the program, to name sampled addresses and instrumented functions",
     .read = read_elf},
    {"dump", "N", "the Nth dump; -1 is the last, -2 the one before", .read = read_dump},
    {"merge", NULL, "add up every dump of one or more logs", .on = &given.merge},
    {"follow", NULL, "report each dump as it arrives on a pipe or serial port",
     .on = &given.follow},
    {"ram", "IMAGE@ADDRESS",
     "read a saved image of the target's memory; needs --elf; may be repeated",
     .list = &target_options.ram},
    TARGET_OPTIONS,
    {0},
};

const struct command command_report = {
    .name = "report",
    .operands = "[LOG...]",
    .most = INT_MAX,
    .summary = "the call tree of the last dump in a log",
    .about = "Reports the last dump in a console log or a RAM image. If that dump is damaged, it "
             "shows what survived, says what was lost and exits with 2.\n"
             "With --gdb or --ram it reads the results out of the target's memory, and the "
             "firmware needs no output code.",
    .examples = "cyclet report console.log\n"
                "cyclet report --format html console.log > report.html\n"
                "cyclet report --flat --sort self --filter 'fft*' console.log\n"
                "cyclet report --merge board1.log board2.log\n"
                "cyclet report --elf firmware.elf --gdb localhost:3333 --save today.log\n"
                "cyclet report --elf firmware.elf --ram crash.bin@0x20000000\n"
                "stty -F /dev/ttyUSB0 115200 && cyclet report --follow /dev/ttyUSB0\n",
    .options = options,
    .run = report,
};
