/* Runs an ELF image on a model of a chip. The exit status is the program's. */
#include "control.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

static _Noreturn void usage(void)
{
    machine_fail("usage: model --chip NAME [--counters N] [--quirk NAME]... IMAGE");
}

static uint32_t number(const char *text)
{
    char *end;
    unsigned long value = strtoul(text, &end, 10);

    if (end == text || *end || value > UINT32_MAX)
        usage();
    return (uint32_t)value;
}

int main(int argc, char **argv)
{
    static const struct option options[] = {
        {"chip", required_argument, NULL, 'c'},
        {"counters", required_argument, NULL, 'n'},
        {"quirk", required_argument, NULL, 'q'},
        {0},
    };
    const char *name = NULL, *count = NULL;
    uint32_t counters, quirks = 0;
    int option;

    while ((option = getopt_long(argc, argv, "", options, NULL)) != -1) {
        if (option == 'c')
            name = optarg;
        else if (option == 'n')
            count = optarg;
        else if (option == 'q')
            quirks |= chip_quirk_named(optarg);
        else
            usage();
    }
    if (!name || optind != argc - 1)
        usage();
    /* A program that hangs is killed, and what it printed until then must not be lost. */
    (void)setvbuf(stdout, NULL, _IONBF, 0);
    enum model_chip chip = chip_named(name, &counters);
    chip_select(chip, count ? number(count) : counters, quirks);
    machine.core->run(argv[optind]);
}
