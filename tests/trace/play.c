/* Plays seeded random firmware on the fake port, and writes its log. It also keeps a timeline of
 * its own by plain arithmetic, and writes each call as "= track name begin end cycles
 * instructions". Gates are free, and a step is a nanosecond.
 *
 * play SEED ACTIONS RING-BYTES FLUSH-EVERY EVENTS [OPTION...] */
/* board: host -Itests/core/fake */
#include <cyclet/trace.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fake.h"

#define DEEPEST 6
#define TASKS 4
#define SPANS 5

struct stack {
    const char *track;
    unsigned depth;
    uint64_t steps;
    struct {
        unsigned name;
        uint64_t begin, steps;
    } open[DEEPEST];
};

static const char *const names[] = {"fft", "a \"quoted\" <b>", "\xe6\x97\xa5\xe6\x9c\xac", "copy",
                                    "mix"};
static struct stack tasks[TASKS] = {
    {.track = "main"}, {.track = "task audio"}, {.track = "task radio"}, {.track = "task ui"}};
static struct stack *running;
static uint64_t now, lot, span_begins[SPANS];
static unsigned open_spans;
static int option_count;
static char **options;

static bool asked(const char *option)
{
    for (int i = 0; i < option_count; i++)
        if (!strcmp(options[i], option))
            return true;
    return false;
}

static unsigned below(unsigned limit)
{
    lot = lot * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(lot >> 40) % limit;
}

static void run(uint64_t steps)
{
    fake_run(steps);
    running->steps += steps;
    now += steps;
}

static void tell(const char *track, const char *name, uint64_t begin, uint64_t steps)
{
    printf("= %s|%s|%" PRIu64 "|%" PRIu64 "|%" PRIu64 "|%" PRIu64 "\n", track, name, begin, now,
           steps, 2 * steps);
}

#define MARK(macro, name) \
    switch (name) { \
    case 0: \
        macro("fft"); \
        break; \
    case 1: \
        macro("a \"quoted\" <b>"); \
        break; \
    case 2: \
        macro("\xe6\x97\xa5\xe6\x9c\xac"); \
        break; \
    case 3: \
        macro("copy"); \
        break; \
    default: \
        macro(names[name]); \
    }

static bool is_open(unsigned name, unsigned depth)
{
    while (depth--)
        if (running->open[depth].name == name)
            return true;
    return false;
}

static void begin(void)
{
    unsigned name = below(sizeof names / sizeof *names);

    /* A call straight inside one of the same region has no slice. */
    if (running->depth == DEEPEST || (is_open(name, running->depth) && !asked("recursion")) ||
        (running->depth && running->open[running->depth - 1].name == name))
        return;
    running->open[running->depth].name = name;
    running->open[running->depth].begin = now;
    running->open[running->depth++].steps = running->steps;
    MARK(CYCLET_BEGIN, name)
}

static void end(void)
{
    if (!running->depth)
        return;

    unsigned depth = --running->depth, name = running->open[depth].name;
    MARK(CYCLET_END, name)
    if (!is_open(name, depth))
        tell(running->track, names[name], running->open[depth].begin,
             running->steps - running->open[depth].steps);
}

static void handle(unsigned level)
{
    struct stack own = {.track = level ? "handler dma" : "handler uart"}, *interrupted = running;
    uint64_t began = now;

    running = &own;
    if (level)
        CYCLET_ISR_BEGIN("dma");
    else
        CYCLET_ISR_BEGIN("uart");
    run(1 + below(40));
    if (below(2))
        begin();
    if (!level && !below(3))
        handle(1);
    run(1 + below(40));
    end();
    if (!level && !below(3)) {
        interrupted = &tasks[below(TASKS)];
        cyclet_task_switch(interrupted == tasks ? NULL : interrupted, interrupted->track + 5);
    }
    if (level)
        CYCLET_ISR_END("dma");
    else
        CYCLET_ISR_END("uart");
    tell(own.track, own.track + 8, began, own.steps);
    running = interrupted;
}

static void switch_to(struct stack *task)
{
    running = task;
    cyclet_task_switch(task == tasks ? NULL : task, task->track + 5);
}

static void end_span(void)
{
    cyclet_span_end("packet");
    tell("span packet", "packet", span_begins[0], now - span_begins[0]);
    memmove(span_begins, span_begins + 1, --open_spans * sizeof *span_begins);
}

static void act(void)
{
    unsigned choice = below(100);

    run(1 + below(300));
    if (choice < 38) {
        begin();
    } else if (choice < 76) {
        end();
    } else if (choice < 84) {
        handle(0);
    } else if (choice < 92) {
        switch_to(&tasks[below(TASKS)]);
    } else if (choice < 94 && open_spans < SPANS) {
        span_begins[open_spans++] = now;
        cyclet_span_begin("packet");
    } else if (choice < 96 && open_spans) {
        end_span();
    } else if (choice < 97) {
        int32_t value = (int32_t)below(200) - 100;

        cyclet_trace_value("level", value);
        printf("+ C|level|%" PRIu64 "|%" PRId32 "\n", now, value);
    } else if (choice < 98) {
        cyclet_trace_instant("click");
        printf("+ i|click|%" PRIu64 "|\n", now);
    } else if (asked("long")) {
        /* Several laps of 32 bits, polled as the docs ask. */
        for (unsigned polls = below(40); polls--; cyclet_poll())
            run(UINT64_C(1) << 29);
    }
}

/* A late call, in main, of a region with a deadline. */
static void miss(uint64_t steps)
{
    switch_to(tasks);
    while (running->depth)
        end();

    uint64_t began = now;
    CYCLET_BEGIN("frame");
    run(steps);
    CYCLET_END("frame");
    tell("main", "frame", began, steps);
}

/* With "slow", the program goes on while a line is written. */
static void write_line(void *user, const char *text, size_t length)
{
    (void)fwrite(text, 1, length, stdout);
    for (unsigned i = 0; user && i < 20; i++) {
        struct stack *interrupted = running;

        handle(0);
        switch_to(interrupted);
    }
}

int main(int argc, char **argv)
{
    static uint64_t memory[1 << 17];
    unsigned long actions = strtoul(argv[2], NULL, 0), every = strtoul(argv[4], NULL, 0);
    size_t size = strtoul(argv[3], NULL, 0);
    void *ring = malloc(size);

    lot = strtoul(argv[1], NULL, 0);
    options = argv + 6;
    option_count = argc - 6;
    fake_reset();
    fake.head = fake.body = fake.tail = 0;
    fake.width = asked("long") ? 32 : fake.width;
    running = tasks;
    cyclet_set_clock(1000000000);
    bool failed = cyclet_start(argv[5], memory, sizeof memory) < 0 ||
                  cyclet_trace_start(ring, size) < 0 || cyclet_set_deadline("frame", 1) < 0;
    for (unsigned long i = 1; !failed && i <= actions; i++) {
        act();
        if (asked("misses") && i % (actions / 5) == 0 && i < actions)
            miss(i == actions / 5 * 2 ? 9000 : 2000 + i / (actions / 5));
        if (every && i % every == 0)
            failed = cyclet_trace_flush(write_line, asked("slow") ? ring : NULL) < 0;
        if (asked("dumps") && i == actions / 2 + 1)
            failed = cyclet_dump(write_line, NULL) < 0;
    }
    for (unsigned i = 0; i < TASKS; i++)
        for (switch_to(&tasks[i]); running->depth; end())
            run(1);
    while (open_spans)
        end_span();
    failed |= (asked("no-dump") ? cyclet_trace_flush : cyclet_dump)(write_line, NULL) < 0;
    cyclet_stop();
    free(ring);
    return failed;
}
