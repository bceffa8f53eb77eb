/* The command line. */
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "cli/command.h"
#include "cli/help.h"
#include "util/complain.h"
#include "util/spelling.h"

#define UP_TO(format) ((2U << (format)) - 1)

static const struct command {
    const char *name;
    int (*run)(const struct options *options);
    const char *takes; /* the letters of its options */
    unsigned formats;  /* a bit for each that it writes */
    int least, most;   /* operands */
    const char *operands, *help;
} commands[] = {
    {"report", command_report, "fedmlFswE", UP_TO(FORMAT_CALLGRIND), 1, INT_MAX, "LOG",
     help_report},
    {"diff", command_diff, "femlLE", UP_TO(FORMAT_HTML), 2, 2, "OLD NEW", help_diff},
    {"list", command_list, "", 0, 0, 1, "[CPU]", help_list},
    {"plan", command_plan, "frcCn", UP_TO(FORMAT_JSON) | 1U << FORMAT_C, 2, 2, "CPU EVENTS",
     help_plan},
    {"doctor", command_doctor, "", 0, 0, 0, "", help_doctor},
};

static const struct option long_options[] = {
    {"format", required_argument, NULL, 'f'},   {"event", required_argument, NULL, 'e'},
    {"elf", required_argument, NULL, 'E'},      {"dump", required_argument, NULL, 'd'},
    {"merge", no_argument, NULL, 'm'},          {"flat", no_argument, NULL, 'l'},
    {"filter", required_argument, NULL, 'F'},   {"sort", required_argument, NULL, 's'},
    {"follow", no_argument, NULL, 'w'},         {"limit", required_argument, NULL, 'L'},
    {"regions", required_argument, NULL, 'r'},  {"clock", required_argument, NULL, 'c'},
    {"counters", required_argument, NULL, 'C'}, {"name", required_argument, NULL, 'n'},
    {"help", no_argument, NULL, 'h'},           {NULL, 0, NULL, 0},
};

/* In the order of their enums. */
static const char *const formats[] = {"table", "json",   "markdown",  "html",
                                      "csv",   "folded", "callgrind", "c"};
static const char *const orders[] = {"run", "name", "calls", "total", "self", "mean", "max"};

/* Returns the word's position, or complains and returns -1. `allowed` has a bit for each word. */
static int one_of(const char *option, const char *word, const char *const *words, unsigned allowed)
{
    g_autoptr(GString) list = g_string_new(NULL);

    for (int i = 0; allowed; i++, allowed >>= 1) {
        if (!(allowed & 1))
            continue;
        if (same_spelling(word, words[i]))
            return i;
        g_string_append_printf(list, "%s%s",
                               !list->len    ? ""
                               : allowed > 1 ? ", "
                                             : " or ",
                               words[i]);
    }
    complain("--%s takes %s here, not '%s'", option, list->str, word);
    return -1;
}

static bool read_count(const char *option, const char *text, uint64_t most, uint64_t *count)
{
    if (g_ascii_string_to_unsigned(text, 10, 1, most, count, NULL))
        return true;
    complain("--%s takes a whole number from 1 to %" G_GUINT64_FORMAT ", not '%s'", option, most,
             text);
    return false;
}

static bool read_dump(const char *text, int64_t *dump)
{
    if (g_ascii_string_to_signed(text, 10, -INT_MAX, INT_MAX, dump, NULL) && *dump)
        return true;
    complain("--dump counts from 1 for the first, or from -1 for the last; not '%s'", text);
    return false;
}

/* Numbers and ranges, as `cyclet list` shows them: 0,2-4. */
static bool read_counters(const char *text, uint32_t *counters)
{
    g_auto(GStrv) ranges = g_strsplit(text, ",", -1);
    bool valid = *ranges;

    for (char **range = ranges; valid && *range; range++) {
        char *rest = *range;
        guint64 first = 0;
        guint64 last = 0;

        valid = g_ascii_string_to_unsigned(strsep(&rest, "-"), 10, 0, 31, &first, NULL) &&
                g_ascii_string_to_unsigned(rest ? rest : *range, 10, first, 31, &last, NULL);
        if (valid)
            *counters |= (uint32_t)((UINT64_C(2) << last) - (UINT64_C(1) << first));
    }
    if (!valid)
        complain("--counters takes numbers from 0 to 31 and ranges, as in 0,2-4; not '%s'", text);
    return valid;
}

static bool set_option(const struct command *command, struct options *options, int letter,
                       char *text)
{
    int at = 0;

    switch (letter) {
    case 'f':
        at = one_of("format", text, formats, command->formats);
        options->format = (enum format)at;
        break;
    case 's':
        at = one_of("sort", text, orders, UP_TO(ORDER_MAX));
        options->selection.order = (enum order)at;
        break;
    case 'e':
        while (text)
            g_ptr_array_add(options->selection.events, strsep(&text, ","));
        break;
    case 'F':
        g_ptr_array_add(options->selection.filters, text);
        break;
    case 'L':
        g_ptr_array_add(options->limits, text);
        break;
    case 'E':
        if (options->second_elf || (options->choice.elf && command->run != command_diff))
            return !complain(
                "--elf is given too often: report takes one, and diff one for each log");
        *(options->choice.elf ? &options->second_elf : &options->choice.elf) = text;
        break;
    case 'm':
        options->choice.dump = 0;
        break;
    case 'l':
        options->choice.flat = true;
        break;
    case 'w':
        options->follow = true;
        break;
    case 'n':
        if (!g_regex_match_simple("^[A-Za-z_][A-Za-z_0-9]*\\z", text, 0, 0))
            return !complain("--name takes a C identifier, not '%s'", text);
        options->name = text;
        break;
    case 'C':
        return read_counters(text, &options->counters);
    case 'd':
        return read_dump(text, &options->choice.dump);
    case 'r':
        return read_count("regions", text, MAX_REGIONS, &options->regions);
    default:
        return read_count("clock", text, UINT64_MAX, &options->hz);
    }
    return at >= 0;
}

static int run(const struct command *command, struct options *options, int argc, char **argv)
{
    int chooser = 0; /* --dump, --merge or --follow */
    int index = 0;

    opterr = 0;
    for (int letter; (letter = getopt_long(argc, argv, ":h", long_options, &index)) != -1;) {
        if (letter == 'h') {
            fputs(command->help, stdout);
            return STATUS_FINE;
        }
        if (letter == ':')
            return complain("%s needs a value", argv[optind - 1]);
        if (letter == '?')
            return complain("unknown option '%s': see `cyclet %s --help`",
                            optopt && strncmp(argv[optind - 1], "--", 2) != 0
                                ? (char[]){'-', (char)optopt, '\0'}
                                : argv[optind - 1],
                            command->name);
        if (!strchr(command->takes, letter))
            return complain("%s has no option --%s", command->name, long_options[index].name);
        if (optarg && letter != 'E' && !g_utf8_validate(optarg, -1, NULL))
            return complain("the value of --%s is not UTF-8", long_options[index].name);
        if (strchr("dmw", letter) && chooser && chooser != letter)
            return complain("--dump, --merge and --follow each choose dumps: give only one");
        chooser = strchr("dmw", letter) ? letter : chooser;
        if (!set_option(command, options, letter, optarg))
            return STATUS_UNUSABLE;
    }
    options->operands = argv + optind;
    options->operand_count = argc - optind;
    if (options->operand_count < command->least || options->operand_count > command->most)
        return complain("usage: cyclet %s [OPTION]... %s; see `cyclet %s --help`", command->name,
                        command->operands, command->name);
    return command->run(options);
}

static int dispatch(int argc, char **argv)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) events = g_ptr_array_new();
    g_autoptr(GPtrArray) filters = g_ptr_array_new();
    g_autoptr(GPtrArray) limits = g_ptr_array_new();
    struct options options = {
        .choice.dump = -1, .selection = {events, filters, ORDER_RUN}, .limits = limits};

    if (argc < 2) {
        fputs(help_all, stderr);
        return STATUS_UNUSABLE;
    }
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1])) {
        fputs(help_all, stdout);
        return STATUS_FINE;
    }
    if (!strcmp(argv[1], "--version")) {
        puts("cyclet " CYCLET_VERSION);
        return STATUS_FINE;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (!strcmp(argv[1], commands[i].name))
            return run(&commands[i], &options, argc - 1, argv + 1);
        g_ptr_array_add(names, (gpointer)commands[i].name);
    }
    g_autofree char *hint = suggestion(argv[1], names);
    return complain("unknown command '%s'%s", argv[1], *hint ? hint : ": see `cyclet --help`");
}

int main(int argc, char **argv)
{
    int status = dispatch(argc, argv);

    if (fflush(stdout) || ferror(stdout))
        return complain("cannot write the output: %s", g_strerror(errno));
    return status;
}
