/* Declaring the core's clock. Time is a total of cycles at the present rate, plus a shift that is
 * kept in the node. A change of rate adds to the shift what it would otherwise take from the time.
 */
#include "../base/arith.h"
#include "../gate/timer.h"
#include "../tree/feature.h"
#include "results.h"

static uint64_t difference(uint64_t cycles, uint64_t from, uint64_t to)
{
    return cyclet_scale(cycles, CYCLET_BILLION, from) - cyclet_scale(cycles, CYCLET_BILLION, to);
}

/* The cycles that take as long at another rate. */
static uint64_t at_new_rate(uint64_t cycles, uint64_t from, uint64_t to)
{
    for (; to >> 32; to >>= 1)
        from >>= 1;
    return cyclet_scale(cycles, (uint32_t)to, from ? from : 1);
}

static void keep_worst_time(struct cyclet_worst_call *worst, uint64_t from, uint64_t to)
{
    uint64_t elapsed = CYCLET_LOAD64(worst->elapsed);
    uint64_t new_own = at_new_rate(CYCLET_LOAD64(worst->own), from, to);
    uint64_t new_elapsed = at_new_rate(elapsed, from, to);
    uintptr_t key = cyclet_spin_lock();

    if (!CYCLET_PORT_THREADS && worst->elapsed == elapsed) {
        CYCLET_STORE64(worst->elapsed, new_elapsed);
        CYCLET_STORE64(worst->own, new_own);
    }
    cyclet_spin_unlock(key);
}

static void keep_times(struct cyclet_node *node, uint64_t from, uint64_t to)
{
    unsigned event = (unsigned)cyclet_cycles_event();
    uint64_t own, away;
    uintptr_t key;

    do {
        key = cyclet_read_begin(CYCLET_SEQUENCE(node));
        const struct cyclet_extra *extra = CYCLET_LOAD(node->extra);

        own = 0;
        away = extra ? CYCLET_LOAD64(extra->away) : 0;
        for (unsigned i = 0; i < cyclet_plan.pass_count; i++) {
            const struct cyclet_pass *pass = &cyclet_plan.passes[i];
            int slot = cyclet_pass_find(pass, event);

            if (slot >= 0 && cyclet_calls_in_pass(node, pass))
                (void)cyclet_slot_total(&own, node, pass, (unsigned)slot);
        }
    } while (cyclet_read_again(CYCLET_SEQUENCE(node), key));
    if (!own && !away)
        return;

    uint64_t own_shift = difference(own, from, to);
    uint64_t away_shift = difference(away, from, to);
    struct cyclet_extra *extra = cyclet_node_extend(node);
    if (!extra) {
        cyclet_node_flag(node, CYCLET_NODE_MISTIMED, 0);
        return;
    }
    keep_worst_time(&extra->worst, from, to);
    key = cyclet_spin_lock();
    CYCLET_STORE64(extra->own_shift, extra->own_shift + own_shift);
    CYCLET_STORE64(extra->away_shift, extra->away_shift + away_shift);
    cyclet_spin_unlock(key);
}

static void forget_rates(struct cyclet_node *node)
{
    struct cyclet_extra *extra = CYCLET_LOAD(node->extra);

    cyclet_node_flag(node, 0, CYCLET_NODE_MISTIMED);
    if (extra) {
        uintptr_t key = cyclet_spin_lock();

        CYCLET_STORE64(extra->own_shift, 0);
        CYCLET_STORE64(extra->away_shift, 0);
        cyclet_spin_unlock(key);
    }
}

/* A timer that was in step with the core either is so no longer, or has left its own rate. */
static void tell_timer(struct cyclet_timer *timer, uint64_t hz)
{
    cyclet_pass_gate(NULL, cyclet_do_nothing);

    uintptr_t key = cyclet_spin_lock();
    if (timer->core_hz && hz > timer->core_hz)
        timer->core_hz = hz;
    if (timer->least_rate && hz)
        timer->least_rate = cyclet_timer_least_rate(timer, hz);
    if (timer->gives_cycles)
        CYCLET_STORE(timer->verdict, hz && hz != timer->hz ? CYCLET_CAUSE_TIMER_LEFT_CLOCK : 0U);
    cyclet_spin_unlock(key);
}

void cyclet_set_clock(uint64_t hz)
{
    uintptr_t key = cyclet_spin_lock();
    uint64_t from = cyclet_declared_hz;
    bool started = cyclet_session.started;
    struct cyclet_cursor cursor;

    cyclet_declared_hz = hz;
    if (started && from && hz && hz != from)
        CYCLET_STORE(cyclet_tree.rate_changes, cyclet_tree.rate_changes + 1);
    cyclet_spin_unlock(key);
    if (!started || hz == from)
        return;
    if (cyclet_plan.timers) {
        tell_timer(cyclet_timer, hz);
        return;
    }
    if (!from || cyclet_cycles_event() < 0)
        return;
    if (hz) {
        for (const struct cyclet_context *context = CYCLET_LOAD(cyclet_tree.last_context); context;
             context = context->made_before)
            cyclet_context_flag_calls(context, CYCLET_NODE_MISTIMED);
        CYCLET_TELL_FEATURES(new_rate, from);
    }
    for (cyclet_cursor_open(&cursor); cyclet_cursor_next(&cursor);) {
        if (hz)
            keep_times(cursor.node, from, hz);
        else
            forget_rates(cursor.node);
    }
    cyclet_cursor_close();
}
