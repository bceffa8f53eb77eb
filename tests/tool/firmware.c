/* Dumps, then prints what the library's own calls give, one "= " line for each figure. */
/* board: qemu-rv32 */
#include <board.h>
#include <cyclet/tasks.h>

#include "check.h"

/* Another file may define these. */
__attribute__((weak)) const char *events;
__attribute__((weak)) bool with_tasks;

static uint64_t memory[16384];
static volatile unsigned data[64];
static const char *const regions[] = {"frame", "fft", "d\xc3\xa9j\xc3\xa0 vu, *100%*", "uart"};
static unsigned lines, bad_lines;

static void sink(void *user, const char *text, size_t length)
{
    lines++;
    bad_lines += length > 120 || text[0] != '@' || text[length - 1] != '\n';
    for (size_t i = 0; i + 1 < length; i++)
        bad_lines += text[i] <= ' ' || text[i] > '~';
    board_write(user, text, length);
}

static void fft(unsigned points)
{
    CYCLET_BEGIN("fft");
    for (unsigned i = 0; i < points; i++)
        data[i] = data[i] + data[i + 1];
    CYCLET_END("fft");
}

static void take_turns(void)
{
    CYCLET_ISR_BEGIN("uart");
    NOPS(30);
    CYCLET_ISR_END("uart");
    cyclet_task_switch(regions, "worker");
    fft(9);
    cyclet_task_switch(NULL, NULL);
}

static void work(void)
{
    if (with_tasks)
        cyclet_task_switch(NULL, NULL);
    for (unsigned i = 0; i < 12; i++) {
        fft(3);
        CYCLET_SCOPE("frame");
        fft(20 + i % 5 * 8);
        CYCLET_BEGIN("d\xc3\xa9j\xc3\xa0 vu, *100%*");
        NOPS(10);
        CYCLET_END("d\xc3\xa9j\xc3\xa0 vu, *100%*");
        if (with_tasks)
            take_turns();
    }
}

static void say(const char *first, const char *second, const uint64_t *figures, size_t count)
{
    check_say("= ");
    check_say(first);
    check_say("|");
    check_say(second);
    for (size_t i = 0; i < count; i++) {
        check_say("|");
        check_say_number(figures[i]);
    }
    check_say("\n");
}

static void say_region(const char *region)
{
    static const char *const metrics[] = {"cpi", "l1d-miss-rate"};
    struct cyclet_event_info event;
    struct cyclet_elapsed elapsed;
    struct cyclet_metric metric;
    struct cyclet_stats s;

    for (unsigned i = 0; !cyclet_get_event(i, &event); i++)
        if (cyclet_get(region, event.name, &s) != CYCLET_ERR_NOT_FOUND)
            say(region, event.name,
                (uint64_t[]){s.calls, s.samples, s.total, s.self, s.min, s.max, s.last, s.flags},
                8);
    for (unsigned i = 0; i < 2; i++)
        if (!cyclet_get_metric(region, metrics[i], &metric))
            say(region, metrics[i], &metric.millionths, 1);
    if (with_tasks && !cyclet_get_elapsed(region, &elapsed))
        say(region, "elapsed", (uint64_t[]){elapsed.interruptions, elapsed.elapsed}, 2);
}

static int say_load(void *user, const struct cyclet_load *load)
{
    (void)user;
    if (load->kind != CYCLET_LOAD_HIDDEN)
        say(load->name, "load", (uint64_t[]){load->runs, load->count}, 2);
    return 0;
}

int main(void)
{
    struct cyclet_event_info first;
    struct cyclet_percentile p;

    cyclet_set_label(
        "a label that is long enough, with its spaces spelt out, to need a second line");
    cyclet_set_clock(UINT64_C(4294967419));
    if (cyclet_start(events, memory, sizeof memory) || cyclet_get_event(0, &first) ||
        cyclet_keep_histogram("fft", first.name))
        return -cyclet_print(board_write, NULL);
    work();
    cyclet_stop();

    int error = cyclet_dump(sink, NULL);
    for (unsigned i = 0; i < sizeof regions / sizeof *regions; i++)
        say_region(regions[i]);
    if (!cyclet_get_percentile("fft", first.name, 90, &p))
        say("fft", "p90", (uint64_t[]){p.low, p.high}, 2);
    (void)cyclet_walk_load(NULL, CYCLET_SINCE_START, say_load, NULL);
    return error || !lines || bad_lines;
}
