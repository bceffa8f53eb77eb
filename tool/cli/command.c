#include "cli/command.h"

#include <inttypes.h>
#include <string.h>

#include "cli/help.h"
#include "util/complain.h"
#include "util/spelling.h"

void add_names(GPtrArray **names, const char *list)
{
    g_auto(GStrv) parts = g_strsplit(*list ? list : " ", ",", -1);

    if (!*names)
        *names = g_ptr_array_new_with_free_func(g_free);
    for (char **part = parts; *part; part++)
        g_ptr_array_add(*names, g_strdup(*part));
}

static bool read_choice(const struct command_option *option, const char *text)
{
    for (unsigned i = 0; option->choices[i]; i++) {
        if (same_spelling(text, option->choices[i])) {
            *option->choice = i;
            return true;
        }
    }

    g_autofree char *list = choices_in_words(option->choices);
    return !complain("--%s takes %s here, not '%s'", option->name, list, text);
}

static bool store(const struct command_option *option, const char *text)
{
    if (text && strcmp(option->value, "FILE") != 0 && !g_utf8_validate(text, -1, NULL))
        return !complain("the value of --%s is not UTF-8", option->name);
    if (option->read)
        return option->read(text);
    if (option->choice)
        return read_choice(option, text);
    if (option->count &&
        !g_ascii_string_to_unsigned(text, 10, 1, option->most, option->count, NULL))
        return !complain("--%s takes a whole number from 1 to %" PRIu64 ", not '%s'", option->name,
                         option->most, text);
    if (option->on)
        *option->on = true;
    if (option->text)
        *option->text = text;
    if (option->list && !*option->list)
        *option->list = g_ptr_array_new();
    if (option->list)
        g_ptr_array_add(*option->list, (gpointer)text);
    return true;
}

struct parse {
    const struct command *command;
    bool refused;
};

/* GLib frees the text after the call. Once a value is refused, the rest are passed over. */
static gboolean found_option(const char *name, const char *text, gpointer user, GError **error)
{
    struct parse *parse = user;

    (void)error;
    FOR_EACH_OPTION (option, parse->command) {
        if (!parse->refused && !strcmp(name + 2, option->name))
            parse->refused = !store(option, g_intern_string(text));
    }
    return TRUE;
}

/* Values are taken as file names, which GLib does not convert from the locale's encoding. */
static GOptionGroup *new_group(struct parse *parse)
{
    GOptionGroup *group = g_option_group_new("", "", "", parse, NULL);

    FOR_EACH_OPTION (option, parse->command) {
        GOptionEntry entries[2] = {
            {.long_name = option->name,
             .flags = option->value ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG,
             .arg = G_OPTION_ARG_CALLBACK,
             .arg_data = (gpointer)found_option}};

        g_option_group_add_entries(group, entries);
    }
    return group;
}

/* GLib would read --flat=no as --flat. */
static const char *switch_with_value(const struct command *command, char **argv)
{
    for (; *argv && strcmp(*argv, "--") != 0; argv++) {
        FOR_EACH_OPTION (option, command) {
            g_autofree char *start = g_strconcat("--", option->name, "=", NULL);

            if (!option->value && g_str_has_prefix(*argv, start))
                return option->name;
        }
    }
    return NULL;
}

int command_run(const struct command *command, int argc, char **argv)
{
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) operands = NULL;
    gboolean help = FALSE;
    struct parse parse = {command, false};
    const char *misused = switch_with_value(command, argv);
    const GOptionEntry common[] = {
        {.long_name = "help", .short_name = 'h', .arg = G_OPTION_ARG_NONE, .arg_data = &help},
        {G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = (gpointer)&operands},
        {0}};

    if (misused)
        return complain("--%s takes no value", misused);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_main_group(context, new_group(&parse));
    g_option_context_add_main_entries(context, common, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &error))
        return complain("%s: see `cyclet %s --help`", error->message, command->name);
    if (parse.refused)
        return STATUS_UNUSABLE;
    if (help) {
        help_command(stdout, command);
        return STATUS_FINE;
    }

    int count = operands ? (int)g_strv_length(operands) : 0;
    if (count < command->least || count > command->most) {
        g_autofree char *usage = usage_of(command);

        return complain("usage: cyclet %s; see `cyclet %s --help`", usage, command->name);
    }
    return command->run(count, operands);
}
