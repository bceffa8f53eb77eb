#include "cli/completion.h"

#include <string.h>

static bool takes_file(const struct command_option *option)
{
    return option->value && strstr(option->value, "FILE");
}

static void put_choices(FILE *out, const struct command_option *option)
{
    for (const char *const *choice = option->choices; choice && *choice; choice++)
        fprintf(out, "%s%s", choice > option->choices ? " " : "", *choice);
}

static void put_operands(FILE *out, const struct command *command)
{
    for (unsigned i = 0; command->operand_at(i); i++)
        fprintf(out, "%s%s", i ? " " : "", command->operand_at(i));
}

/* Bash splits --format=json into three words. With no reply it offers files. */
void completion_bash(FILE *out, const struct command *const *commands)
{
    fputs("_cyclet() {\n"
          "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words\n"
          "    [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}\n"
          "    [[ $word != = ]] || word=\n"
          "    COMPREPLY=()\n"
          "    case $((COMP_CWORD > 1))${COMP_WORDS[1]}:$before:$word in\n"
          "    0*) words='--help --version",
          out);
    for (const struct command *const *each = commands; *each; each++)
        fprintf(out, " %s", (*each)->name);
    fputs("' ;;\n", out);
    for (; *commands; commands++) {
        const struct command *command = *commands;

        FOR_EACH_OPTION (option, command) {
            if (!option->value)
                continue;
            fprintf(out, "    1%s:--%s:*) %s", command->name, option->name,
                    takes_file(option) ? "return" : "words='");
            put_choices(out, option);
            fputs(takes_file(option) ? " ;;\n" : "' ;;\n", out);
        }
        fprintf(out, "    1%s:*:-*) words='--help", command->name);
        FOR_EACH_OPTION (option, command)
            fprintf(out, " --%s", option->name);
        fputs("' ;;\n", out);
        if (command->operand_at) {
            fprintf(out, "    1%s:*) words='", command->name);
            put_operands(out, command);
            fputs("' ;;\n", out);
        }
    }
    fputs("    *) return ;;\n"
          "    esac\n"
          "    compopt +o default 2>/dev/null\n"
          "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
          "}\n"
          "complete -o default -F _cyclet cyclet\n",
          out);
}

/* The text's first clause, to stand in single quotes, without what zsh or fish would act on. */
static void put_brief(FILE *out, const char *text)
{
    for (; *text && !strchr(";:([", *text) && !g_str_has_prefix(text, " ("); text++)
        fputs(*text == '\'' ? "'\\''" : strchr("\\]", *text) ? "" : (char[]){*text, '\0'}, out);
}

void completion_fish(FILE *out, const struct command *const *commands)
{
    fputs("complete -c cyclet -l help\n"
          "complete -c cyclet -n __fish_use_subcommand -l version\n",
          out);
    for (; *commands; commands++) {
        const struct command *command = *commands;
        g_autofree char *within = g_strdup_printf(
            "complete -c cyclet -n '__fish_seen_subcommand_from %s'", command->name);

        fprintf(out, "complete -c cyclet -n __fish_use_subcommand -f -a %s -d '", command->name);
        put_brief(out, command->summary);
        fputs("'\n", out);
        FOR_EACH_OPTION (option, command) {
            fprintf(out, "%s -l %s -d '", within, option->name);
            put_brief(out, option->help);
            fputs(!option->value ? "" : takes_file(option) ? "' -r -a '" : "' -x -a '", out);
            put_choices(out, option);
            fputs("'\n", out);
        }
        if (command->operand_at) {
            fprintf(out, "%s -f -a '", within);
            put_operands(out, command);
            fputs("'\n", out);
        }
    }
}

void completion_zsh(FILE *out, const struct command *const *commands)
{
    fputs("#compdef cyclet\nlocal -a names=(\n", out);
    for (const struct command *const *each = commands; *each; each++) {
        fprintf(out, "    '%s:", (*each)->name);
        put_brief(out, (*each)->summary);
        fputs("'\n", out);
    }
    fputs(")\n((CURRENT > 2)) || { _describe command names; return; }\n"
          "shift words\n((CURRENT--))\ncase $words[1] in\n",
          out);
    for (; *commands; commands++) {
        const struct command *command = *commands;

        fprintf(out, "%s) _arguments -S --help", command->name);
        FOR_EACH_OPTION (option, command) {
            fprintf(out, " \\\n    '*--%s%s[", option->name, option->value ? "=" : "");
            put_brief(out, option->help);
            fputs(!option->value ? "]" : takes_file(option) ? "]:file:_files" : "]:value:", out);
            fputs(option->choices ? "(" : "", out);
            put_choices(out, option);
            fputs(option->choices ? ")'" : "'", out);
        }
        fputs(command->operand_at ? " '1:name:(" : " '*:file:_files", out);
        if (command->operand_at)
            put_operands(out, command);
        fputs(command->operand_at ? ")' ;;\n" : "' ;;\n", out);
    }
    fputs("esac\n", out);
}
