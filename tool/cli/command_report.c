#include "cli/command.h"
#include "util/complain.h"
#include "write/report.h"

static int show(void *user, const struct profile *profile)
{
    static int (*const formats[])(FILE *, const struct view *) = {
        [FORMAT_TABLE] = report_table,
        [FORMAT_JSON] = report_json,
        [FORMAT_MARKDOWN] = report_markdown,
        [FORMAT_HTML] = report_html,
        [FORMAT_CSV] = report_csv,
        [FORMAT_FOLDED] = report_folded,
        [FORMAT_CALLGRIND] = report_callgrind,
    };
    const struct options *options = user;
    struct view *view = view_new(profile, &options->selection);
    int status = view ? formats[options->format](stdout, view) : STATUS_UNUSABLE;

    if (options->follow && options->format != FORMAT_JSON)
        fputc('\n', stdout);
    fflush(stdout);
    view_free(view);
    return status;
}

int command_report(const struct options *options)
{
    struct profile *profile = NULL;
    int status = STATUS_FINE;

    if (options->operand_count > 1 && (options->follow || options->choice.dump))
        return complain("report takes one log, or several with --merge");
    if (options->follow && (options->format == FORMAT_HTML || options->format == FORMAT_CALLGRIND))
        return complain("a file of this format holds one report, so it cannot --follow");
    if (options->follow)
        return input_follow(options->operands[0], &options->choice, show, (void *)options);

    for (int i = 0; i < options->operand_count; i++)
        status |= input_read(options->operands[i], &options->choice, &profile);
    if (profile)
        status |= show((void *)options, profile);
    profile_free(profile);
    return status;
}
