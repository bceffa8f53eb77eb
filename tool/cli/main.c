/* Finds the command that the first argument names. */
#include <cyclet/cyclet.h>
#include <errno.h>
#include <string.h>

#include "cli/completion.h"
#include "cli/help.h"
#include "util/complain.h"
#include "util/spelling.h"

/* clang-format off */
static const struct command *const commands[] = {
    &command_report, &command_top,
    &command_diff,
    &command_check,
    &command_run_elf,
    &command_list,
    &command_plan,
    &command_doctor,
    NULL,
};
/* clang-format on */

static int generate(const char *kind)
{
    static const struct {
        const char *kind;
        void (*write)(FILE *out, const struct command *const *commands);
    } writers[] = {{"man", help_man_page},
                   {"bash", completion_bash},
                   {"fish", completion_fish},
                   {"zsh", completion_zsh}};

    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++) {
        if (!g_strcmp0(kind, writers[i].kind)) {
            writers[i].write(stdout, commands);
            return STATUS_FINE;
        }
    }
    return complain("--generate takes man, bash, fish or zsh");
}

static int dispatch(int argc, char **argv)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    if (argc < 2) {
        help_all(stderr, commands);
        return STATUS_UNUSABLE;
    }
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1])) {
        help_all(stdout, commands);
        return STATUS_FINE;
    }
    if (!strcmp(argv[1], "--version")) {
        puts("cyclet " CYCLET_VERSION);
        return STATUS_FINE;
    }
    if (!strcmp(argv[1], "--generate"))
        return generate(argv[2]);
    for (const struct command *const *each = commands; *each; each++) {
        if (!strcmp(argv[1], (*each)->name))
            return command_run(*each, argc - 1, argv + 1);
        g_ptr_array_add(names, (gpointer)(*each)->name);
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
