/* `cyclet check`: one log against absolute budgets. */
#include "cli/command.h"
#include "cli/gate.h"
#include "read/input.h"
#include "util/complain.h"

static struct {
    struct gate gate;
    struct choice choice;
    bool merge;
} given;

static int check(int count, char **logs)
{
    struct profile *profile = NULL;
    int status = STATUS_FINE;

    if (count > 1 && !given.merge)
        return complain("check takes one log, or several with --merge");
    given.choice.dump = given.merge ? 0 : -1;
    for (int i = 0; i < count; i++)
        status |= input_read(logs[i], &given.choice, &profile);
    if (!status) {
        struct view *view = view_new(profile, &(struct selection){0});

        status = gate_judge(&given.gate, view, view);
        view_free(view);
    }
    profile_free(profile);
    return status;
}

static const struct command_option options[] = {
    {"budget", "BUDGET",
     "fail if a figure is above this amount, or below it where higher is better; may be repeated",
     .list = &given.gate.limits[LIMIT_BUDGET]},
    {"strict", NULL, "also fail if a budget could not be applied to some region",
     .on = &given.gate.strict},
    {"format", "FORMAT", "what to write", .choice = &given.gate.format, .choices = gate_formats},
    {"flat", NULL, "sum each region over every place in which it ran", .on = &given.choice.flat},
    {"elf", "FILE", "the program, to name instrumented functions", .text = &given.choice.elf},
    {"merge", NULL, "take every dump of one or more logs as one of repeated runs",
     .on = &given.merge},
    {0},
};

const struct command command_check = {
    .name = "check",
    .operands = "LOG...",
    .least = 1,
    .most = INT_MAX,
    .summary = "one log against absolute budgets",
    .about = "Checks the last dump in a log against budgets. It needs no baseline.\n"
             "A BUDGET is FIGURE=AMOUNT for every region, or FIGURE@REGION=AMOUNT for one name or "
             "path. FIGURE is as for diff. A time may be in ns, us, ms or s, and a rate in %.\n"
             "The exit status is 1 if a budget is broken or its figure is flagged. It is 2 for a "
             "partial dump, or a budget that applies to nothing.",
    .examples = "cyclet check --budget cycles.max@isr=400 --budget time@frame=10ms console.log\n",
    .options = options,
    .run = check,
};
