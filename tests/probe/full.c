/* A program that uses every feature. Each scene stops at a checkpoint and then writes its own dump,
 * which a probe's must equal. The last one runs for ever. */
/* board: qemu-rv64 */
#include <board.h>
#include <cyclet/benchmark.h>
#include <cyclet/dump.h>
#include <cyclet/sample.h>
#include <cyclet/trace.h>

#include "checkpoint.h"

static uint64_t memory[2304];
static uint64_t samples[32], ring[256];
static char radio, logger, label[] = "made in RAM";
static volatile unsigned sink;
static uint32_t ticks;
volatile unsigned laps; /* of the last scene */

static void work(unsigned steps)
{
    while (steps--)
        sink = sink + 1;
}

static uint32_t read_timer(void)
{
    return ticks += 3;
}

static void fft(unsigned steps)
{
    CYCLET_BEGIN("fft");
    work(steps);
    CYCLET_END("fft");
}

static void descend(unsigned depth)
{
    CYCLET_BEGIN("descend");
    fft(5);
    if (depth)
        descend(depth - 1);
    CYCLET_END("descend");
}

static void lap(unsigned steps)
{
    CYCLET_BEGIN("frame");
    cyclet_span_begin("request");
    fft(steps);
    CYCLET_ISR_BEGIN("uart");
    work(steps / 4);
    CYCLET_ISR_END("uart");
    cyclet_task_switch(&radio, "radio");
    CYCLET_BEGIN("send");
    work(2 * steps);
    CYCLET_END("send");
    cyclet_task_switch(NULL, NULL);
    cyclet_span_end("request");
    CYCLET_END("frame");
}

static void odd_regions(void)
{
    char name[] = "d\xc3\xa9j\xc3\xa0 vu, *0";

    for (unsigned i = 0; i < 4; i++) {
        name[sizeof name - 2] = "0123"[i];
        cyclet_begin(name);
        work(50);
        cyclet_end(name);
    }
    cyclet_reset(name);
    name[sizeof name - 2] = '1';
    cyclet_remove(name);
    descend(3);
    CYCLET_END("stray");
}

/* It ends as a hung board would: in a handler, with regions open in two tasks. */
static void hang(void)
{
    cyclet_task_switch(&logger, "logger");
    CYCLET_BEGIN("flush");
    cyclet_task_switch(NULL, NULL);
    CYCLET_BEGIN("frame");
    CYCLET_BEGIN("wait");
    CYCLET_BEGIN("wait");
    cyclet_trace_value("queue", -3);
    CYCLET_ISR_BEGIN("fault");
    work(20);
}

static void use_features(void)
{
    cyclet_set_clock(48000000);
    cyclet_task_switch(NULL, NULL);
    cyclet_keep_histogram("fft", "cycles");
    cyclet_set_deadline("frame", 1);
    cyclet_set_units("send", 64, "byte");
    cyclet_trace_start(ring, sizeof ring);
    cyclet_sample_start(NULL, 1000, samples, sizeof samples);
    for (unsigned i = 0; i < 12; i++) {
        lap(40 + i % 5 * 30);
        CYCLET_BEGIN("sampled");
        cyclet_sample((uintptr_t)(i % 3 ? (void (*)(unsigned))fft : descend));
        CYCLET_END("sampled");
        if (i == 7)
            cyclet_set_clock(24000000);
    }
    odd_regions();
    CYCLET_BEGIN("long"); /* by the timer it needs more than 32 bits */
    for (unsigned i = 0; i < 20; i++) {
        ticks += 1U << 28;
        cyclet_poll();
    }
    CYCLET_END("long");
    hang();
}

static void end_scene(void)
{
    cyclet_stop();
    checkpoint();
    cyclet_dump(board_write, NULL);
    checkpoint();
}

int main(void)
{
    static const struct cyclet_choice by_constant[] = {{CYCLET_CYCLES, 0, NULL},
                                                       {CYCLET_INSTRUCTIONS, 0, "steps"}};

    cyclet_set_label(label);
    if (cyclet_start("cycles,instructions,cpi,l1d-miss-rate", memory, sizeof memory))
        return 1;
    use_features();
    end_scene();

    cyclet_use_timer(read_timer, 32, 1000000);
    if (cyclet_start_events(by_constant, 2, memory, sizeof memory))
        return 1;
    use_features();
    end_scene();

    cyclet_use_timer(NULL, 0, 0);
    if (cyclet_start("cycles,instructions", memory, sizeof memory))
        return 1;
    cyclet_task_switch(NULL, NULL);
    cyclet_keep_histogram("fft", "cycles");
    cyclet_trace_start(ring, sizeof ring);
    for (;;) {
        lap(laps < 100 ? 120 - laps : 4000); /* a shorter call moves every bin */
        laps = laps + 1;
        if (laps <= 100)
            checkpoint();
    }
}
