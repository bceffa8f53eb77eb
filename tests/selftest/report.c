/* board: mor1kx */
#include "report.h"

#include "board.h"

unsigned char report_scratch[64 * 1024];

static char report[48 * 1024];
static size_t report_length;

static void keep(void *user, const char *text, size_t length)
{
    board_write(user, text, length);
    while (length-- && report_length < sizeof report - 1)
        report[report_length++] = *text++;
    report[report_length] = '\0';
}

int report_make(const struct cyclet_workload *workloads)
{
    report[report_length = 0] = '\0';
    return cyclet_selftest(keep, NULL, report_scratch, sizeof report_scratch, workloads);
}

/* What follows `prefix` in `text`, or NULL. A space in the prefix stands for any run of them. */
static const char *after(const char *text, const char *prefix)
{
    for (; *prefix; prefix++) {
        if (*text++ != *prefix)
            return NULL;
        while (*prefix == ' ' && *text == ' ')
            text++;
    }
    return text;
}

unsigned report_count(const char *first, const char *later)
{
    unsigned count = 0;

    for (const char *line = report; *line; line++) {
        const char *rest = line == report || line[-1] == '\n' ? after(line, first) : NULL;

        if (!rest || (*rest != ' ' && *rest != '\n'))
            continue;
        while (*rest && *rest != '\n' && !after(rest, later))
            rest++;
        count += after(rest, later) != NULL;
    }
    return count;
}

unsigned report_widest(void)
{
    unsigned widest = 0, width = 0;

    for (const char *c = report; *c; c++) {
        width = *c == '\n' ? 0 : width + 1;
        widest = width > widest ? width : widest;
    }
    return widest;
}
