#include "cli/help.h"

#include <cyclet/cyclet.h>
#include <string.h>

#define COLUMNS 80

static const char purpose[] = "report and compare the performance counts of firmware";
static const char about_logs[] =
    "Firmware that calls cyclet_dump writes its counts to the console. A LOG is a capture of that "
    "console, whatever else it holds, or an image of RAM; - is standard input.";
static const char about_status[] =
    "The exit status is 0 if all is well, 1 if a limit was broken, and 2 for unusable input or a "
    "wrong call, unless a command says otherwise.";

char *choices_in_words(const char *const *choices)
{
    GString *words = g_string_new(*choices);

    while (*++choices)
        g_string_append_printf(words, "%s%s", choices[1] ? ", " : " or ", *choices);
    return g_string_free(words, FALSE);
}

char *usage_of(const struct command *command)
{
    return g_strconcat(command->name, command->options ? " [OPTION]..." : "",
                       command->operands ? " " : NULL, command->operands, NULL);
}

static char *help_of(const struct command_option *option)
{
    g_autofree char *choices = option->choices ? choices_in_words(option->choices) : NULL;

    return g_strconcat(option->help, choices ? ": " : NULL, choices, NULL);
}

static GStrv lines_of(const char *text)
{
    g_autofree char *copy = g_strdup(text ? text : "");

    return g_strsplit(g_strchomp(copy), "\n", -1);
}

void put_wrapped(FILE *out, const char *text, int column, int indent)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);

    for (char **word = words; *word; word++) {
        if (column > indent && column + 1 + (int)strlen(*word) > COLUMNS) {
            fputc('\n', out);
            column = 0;
        }
        column += fprintf(out, "%*s%s", column > indent ? 1 : indent - column, "", *word);
    }
    fputc('\n', out);
}

static void put_paragraphs(FILE *out, const char *text)
{
    g_auto(GStrv) paragraphs = lines_of(text);

    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        fputc('\n', out);
        put_wrapped(out, *paragraph, 0, 0);
    }
}

void help_all(FILE *out, const struct command *const *commands)
{
    fprintf(out, "cyclet: %s\nUsage: cyclet COMMAND [OPTION]... [OPERAND]...\n\n", purpose);
    for (const struct command *const *each = commands; *each; each++) {
        const char *operands = (*each)->operands ? (*each)->operands : "";

        put_wrapped(out, (*each)->summary, fprintf(out, "  %s %s", (*each)->name, operands), 20);
    }
    fputs("  COMMAND --help    a command's options\n"
          "  --version\n"
          "  --generate KIND   write the man page (man), or completion for a shell (bash,\n"
          "                    fish or zsh)\n\nExamples:\n",
          out);
    for (const struct command *const *each = commands; *each; each++)
        if ((*each)->examples)
            fprintf(out, "  %.*s\n", (int)strcspn((*each)->examples, "\n"), (*each)->examples);
    put_paragraphs(out, about_logs);
    put_paragraphs(out, about_status);
}

void help_command(FILE *out, const struct command *command)
{
    g_autofree char *usage = usage_of(command);
    g_auto(GStrv) examples = lines_of(command->examples);
    size_t widest = 0;

    fprintf(out, "Usage: cyclet %s\n", usage);
    put_paragraphs(out, command->about);
    FOR_EACH_OPTION (option, command)
        widest = MAX(widest, strlen(option->name) + (option->value ? strlen(option->value) : 0));
    fputs(command->options ? "\n" : "", out);
    FOR_EACH_OPTION (option, command) {
        g_autofree char *help = help_of(option);
        int column = fprintf(out, "  --%s %s", option->name, option->value ? option->value : "");

        put_wrapped(out, help, column, (int)(widest + strlen("  --   ")));
    }
    fputs(*examples ? "\nExamples:\n" : "", out);
    for (char **example = examples; *example; example++)
        fprintf(out, "  %s\n", *example);
}

/* A line of a man page, whose characters can be pasted into a shell. */
static void put_roff(FILE *out, const char *request, const char *text)
{
    fputs(request, out);
    if (*text == '.')
        fputs("\\&", out);
    for (; *text; text++) {
        const char *escape = *text == '-'    ? "\\-"
                             : *text == '\\' ? "\\e"
                             : *text == '\'' ? "\\(aq"
                             : *text == '`'  ? "\\(ga"
                                             : NULL;

        fputs(escape ? escape : (char[]){*text, '\0'}, out);
    }
    fputc('\n', out);
}

static void put_man_command(FILE *out, const struct command *command)
{
    g_auto(GStrv) paragraphs = lines_of(command->about);
    g_auto(GStrv) examples = lines_of(command->examples);

    put_roff(out, ".SS ", command->name);
    for (char **paragraph = paragraphs; *paragraph; paragraph++)
        put_roff(out, paragraph > paragraphs ? ".PP\n" : "", *paragraph);
    FOR_EACH_OPTION (option, command) {
        g_autofree char *help = help_of(option);
        g_autofree char *term =
            g_strdup_printf("--%s \" %s\"", option->name, option->value ? option->value : "");

        put_roff(out, ".TP\n.BI ", term);
        put_roff(out, "", help);
    }
    fputs(*examples ? ".PP\n.EX\n" : "", out);
    for (char **example = examples; *example; example++)
        put_roff(out, "", *example);
    fputs(*examples ? ".EE\n" : "", out);
}

void help_man_page(FILE *out, const struct command *const *commands)
{
    fputs(".TH CYCLET 1 \"\" \"cyclet " CYCLET_VERSION "\" \"User Commands\"\n.nh\n.ad l\n", out);
    put_roff(out, ".SH NAME\ncyclet \\- ", purpose);
    fputs(".SH SYNOPSIS\n", out);
    for (const struct command *const *each = commands; *each; each++) {
        g_autofree char *usage = usage_of(*each);

        put_roff(out, ".B cyclet\n", usage);
        fputs(".br\n", out);
    }
    put_roff(out, ".B cyclet\n", "--help | --version | --generate man|bash|fish|zsh");
    put_roff(out, ".SH DESCRIPTION\n", about_logs);
    for (const struct command *const *each = commands; *each; each++)
        put_man_command(out, *each);
    put_roff(out, ".SH EXIT STATUS\n", about_status);
    put_roff(out, ".SH ENVIRONMENT\n",
             "Tables have colour only on a terminal, and not if NO_COLOR is set or TERM is dumb.");
    put_roff(out, ".SH SEE ALSO\n", "docs/reference/tool.md and docs/ci.md in cyclet's source.");
}
