/* Setting a deadline, and holding each call against it. */
#include "deadline.h"

#include <cyclet/trace.h>

#include "../base/arith.h"
#include "../base/pool.h"
#include "../output/dump_worst.h"
#include "../results/worst.h"

#define MILLION 1000000U

/* The greatest count that is not over the deadline. */
static uint64_t limit_at_rate(struct cyclet_deadline *deadline, uint64_t hz)
{
    uintptr_t key = cyclet_spin_lock();
    uint32_t microseconds = deadline->microseconds;
    uint64_t limit = deadline->limit;
    bool known = deadline->hz == hz;

    cyclet_spin_unlock(key);
    if (known)
        return limit;

    uint64_t rest;
    uint64_t megahertz = cyclet_divide(hz, MILLION, &rest);
    limit = cyclet_scale(megahertz, microseconds, 1) +
            cyclet_divide(cyclet_scale(rest, microseconds, 1), MILLION, &rest);
    key = cyclet_spin_lock();
    if (deadline->microseconds == microseconds) {
        deadline->limit = limit;
        deadline->hz = hz;
    }
    cyclet_spin_unlock(key);
    return limit;
}

/* It runs through cyclet_call_out, so it may use any register. */
static void judge_call(const void *argument)
{
    const struct cyclet_ended_call *call = argument;
    struct cyclet_node *node = call->node;
    struct cyclet_watch *watch = cyclet_watch_find(node->name);
    struct cyclet_deadline *deadline = watch->deadline;
    uint64_t elapsed = cyclet_elapsed_of_call(call);
    uint64_t hz = cyclet_elapsed_hz();

    if (!hz || elapsed == CYCLET_COUNT_UNKNOWN || !node->extra) {
        CYCLET_STORE(watch->unchecked, true);
        return;
    }

    uint64_t limit = limit_at_rate(deadline, hz);
    if (elapsed <= limit)
        return;

    uintptr_t key = cyclet_node_lock(node);
    cyclet_sum_add(&node->extra->misses, 1);
    cyclet_node_unlock(node, key);

    uint64_t late_ns = cyclet_ns_of(elapsed - limit, hz);
    CYCLET_TELL_FEATURES(missed, node, late_ns);

    key = cyclet_spin_lock();
    struct cyclet_notice notice = {deadline->on_miss.callback, deadline->on_miss.user, watch->name};
    cyclet_spin_unlock(key);
    if (notice.callback)
        cyclet_notify(&notice);
}

/* Finds or makes the region's watch, with a deadline. */
static int watch_with_deadline(const char *region, struct cyclet_watch **found)
{
    struct cyclet_cursor cursor;
    int error = cyclet_watch_get(region, CYCLET_NODE_WATCHED | CYCLET_NODE_TIMED, found);

    if (error || CYCLET_LOAD((*found)->deadline))
        return error;

    /* The worst calls come first among the features, so culprits.c sees what they have found. */
    struct cyclet_feature *feature =
        cyclet_keep_worst_calls()
            ? cyclet_feature_get(&cyclet_deadline_hooks, sizeof(struct cyclet_deadlines))
            : NULL;
    struct cyclet_deadline *deadline = feature ? cyclet_pool_keep(sizeof *deadline) : NULL;
    if (!deadline)
        return CYCLET_ERR_MEMORY;
    CYCLET_STORE((*found)->deadline, deadline);

    uintptr_t key = cyclet_spin_lock();
    cyclet_duties_set(CYCLET_DUTY_TELL, 0);
    cyclet_spin_unlock(key);
    for (cyclet_cursor_open(&cursor); cyclet_cursor_next(&cursor);)
        if (cyclet_string_equal(cursor.node->name, region))
            cyclet_culprits_made(feature, cursor.node);
    cyclet_cursor_close();
    return 0;
}

int cyclet_set_deadline(const char *region, uint32_t microseconds)
{
    struct cyclet_watch *watch;
    int error = watch_with_deadline(region, &watch);

    if (error)
        return error;

    uintptr_t key = cyclet_spin_lock();
    CYCLET_STORE(watch->deadline->microseconds, microseconds);
    watch->deadline->hz = 0;
    CYCLET_STORE(watch->judge, microseconds ? judge_call : NULL);
    cyclet_spin_unlock(key);
    return !microseconds || cyclet_elapsed_hz() ? 0 : CYCLET_ERR_UNAVAILABLE;
}

int cyclet_on_miss(const char *region, void (*callback)(void *user, const char *region), void *user)
{
    struct cyclet_watch *watch;
    int error = watch_with_deadline(region, &watch);

    if (error)
        return error;
    CYCLET_PORT_RETAIN(callback);

    uintptr_t key = cyclet_spin_lock();
    watch->deadline->on_miss.callback = callback;
    watch->deadline->on_miss.user = user;
    cyclet_spin_unlock(key);
    return 0;
}
