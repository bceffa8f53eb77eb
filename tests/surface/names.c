/* Every name that a release has shown to applications still compiles and links, with the same type.
 * Add to these lists, and take nothing away. The constants' values and the structs' layouts may
 * change. The ports' event constants are in events.txt. */
/* board: qemu-rv32 */
#include <cyclet/benchmark.h>
#include <cyclet/config.h>
#include <cyclet/counters.h>
#include <cyclet/cyclet.h>
#include <cyclet/sample.h>
#include <cyclet/selftest.h>
#include <cyclet/tasks.h>
#include <cyclet/trace.h>

/* The store is volatile, so the linker must find the function. */
static void (*volatile linked)(void);
#define FUNCTION(result, name, ...) \
    _Static_assert(_Generic(&(name), result(*)(__VA_ARGS__) : 1, default : 0), #name); \
    linked = (void (*)(void))(name)

#define MEMBER(tag, name, type) \
    _Static_assert(__builtin_types_compatible_p(__typeof__(((struct tag *)0)->name), type), #name)

#ifdef BOARD_LINUX
#include <cyclet/linux.h>
#elif defined(BOARD_MODEL_EE)
#include <cyclet_ee.h>
#endif

MEMBER(cyclet_choice, event, uint16_t);
MEMBER(cyclet_choice, options, uint16_t);
MEMBER(cyclet_choice, label, const char *);
MEMBER(cyclet_counter_info, width, unsigned);
MEMBER(cyclet_counter_info, options, unsigned);
MEMBER(cyclet_counter_info, shared, _Bool);
MEMBER(cyclet_elapsed, interruptions, uint64_t);
MEMBER(cyclet_elapsed, own, uint64_t);
MEMBER(cyclet_elapsed, elapsed, uint64_t);
MEMBER(cyclet_elapsed, flags, uint32_t);
MEMBER(cyclet_elapsed, unit, uint32_t);
MEMBER(cyclet_elapsed, elapsed_ns, uint64_t);
MEMBER(cyclet_event_info, name, const char *);
MEMBER(cyclet_event_info, note, const char *);
MEMBER(cyclet_event_info, flags, uint32_t);
MEMBER(cyclet_info, cpu, const char *);
MEMBER(cyclet_info, source, const char *);
MEMBER(cyclet_info, events, unsigned);
MEMBER(cyclet_info, passes, unsigned);
MEMBER(cyclet_info, memory_used, size_t);
MEMBER(cyclet_info, memory_needed, size_t);
MEMBER(cyclet_info, clock_hz, uint64_t);
MEMBER(cyclet_info, unbalanced, uint64_t);
MEMBER(cyclet_info, lost, uint64_t);
MEMBER(cyclet_load, name, const char *);
MEMBER(cyclet_load, kind, uint32_t);
MEMBER(cyclet_load, flags, uint32_t);
MEMBER(cyclet_load, runs, uint64_t);
MEMBER(cyclet_load, count, uint64_t);
MEMBER(cyclet_load, whole, uint64_t);
MEMBER(cyclet_metric, millionths, uint64_t);
MEMBER(cyclet_metric, numerator, uint64_t);
MEMBER(cyclet_metric, denominator, uint64_t);
MEMBER(cyclet_metric, samples, uint64_t);
MEMBER(cyclet_metric, flags, uint32_t);
MEMBER(cyclet_percentile, low, uint64_t);
MEMBER(cyclet_percentile, high, uint64_t);
MEMBER(cyclet_percentile, samples, uint64_t);
MEMBER(cyclet_percentile, flags, uint32_t);
MEMBER(cyclet_region, name, const char *);
MEMBER(cyclet_region, context, const char *);
MEMBER(cyclet_region, context_kind, uint32_t);
MEMBER(cyclet_region, depth, unsigned);
MEMBER(cyclet_region, calls, uint64_t);
MEMBER(cyclet_region, flags, uint32_t);
MEMBER(cyclet_stats, calls, uint64_t);
MEMBER(cyclet_stats, samples, uint64_t);
MEMBER(cyclet_stats, total, uint64_t);
MEMBER(cyclet_stats, self, uint64_t);
MEMBER(cyclet_stats, min, uint64_t);
MEMBER(cyclet_stats, max, uint64_t);
MEMBER(cyclet_stats, last, uint64_t);
MEMBER(cyclet_stats, flags, uint32_t);
MEMBER(cyclet_stats, outermost, uint64_t);
MEMBER(cyclet_workload, event, const char *);
MEMBER(cyclet_workload, run, void (*)(void));

_Static_assert(__builtin_types_compatible_p(cyclet_sink, void (*)(void *, const char *, size_t)),
               "cyclet_sink");

const long constants[] = {CYCLET_BACKEND_STALLS,
                          CYCLET_BRANCHES,
                          CYCLET_BRANCHES_TAKEN,
                          CYCLET_BRANCH_MISSES,
                          CYCLET_CONTEXT_HANDLERS,
                          CYCLET_CONTEXT_MAIN,
                          CYCLET_CONTEXT_SPANS,
                          CYCLET_CONTEXT_TASK,
                          CYCLET_CYCLES,
                          CYCLET_DTLB_MISSES,
                          CYCLET_ERR_ARGUMENT,
                          CYCLET_ERR_BUSY,
                          CYCLET_ERR_CONFLICT,
                          CYCLET_ERR_MEMORY,
                          CYCLET_ERR_NOT_FOUND,
                          CYCLET_ERR_NOT_STARTED,
                          CYCLET_ERR_SYNTAX,
                          CYCLET_ERR_UNAVAILABLE,
                          CYCLET_ERR_UNKNOWN,
                          CYCLET_EXCEPTIONS,
                          CYCLET_FRONTEND_STALLS,
                          CYCLET_INSTRUCTIONS,
                          CYCLET_ITLB_MISSES,
                          CYCLET_L1D_ACCESSES,
                          CYCLET_L1D_MISSES,
                          CYCLET_L1I_ACCESSES,
                          CYCLET_L1I_MISSES,
                          CYCLET_L2_ACCESSES,
                          CYCLET_L2_MISSES,
                          CYCLET_LOADS,
                          CYCLET_LOAD_HANDLER,
                          CYCLET_LOAD_HIDDEN,
                          CYCLET_LOAD_TASK,
                          CYCLET_MEMORY_ACCESSES,
                          CYCLET_MEMORY_STALLS,
                          CYCLET_NO_EVENT,
                          CYCLET_SINCE_LAST,
                          CYCLET_SINCE_START,
                          CYCLET_STORES,
                          CYCLET_ANY_PASS,
                          CYCLET_CORES,
                          CYCLET_ENABLED,
                          CYCLET_FLAG_APPROXIMATE,
                          CYCLET_FLAG_DOUBTFUL,
                          CYCLET_FLAG_ESTIMATED,
                          CYCLET_FLAG_INFLATED,
                          CYCLET_FLAG_NOT_SAMPLED,
                          CYCLET_FLAG_NO_MEMORY,
                          CYCLET_FLAG_OPEN,
                          CYCLET_FLAG_PARTIAL,
                          CYCLET_FLAG_STOPPED,
                          CYCLET_FLAG_TOO_DEEP,
                          CYCLET_FLAG_UNAVAILABLE,
                          CYCLET_FLAG_UNBALANCED,
                          CYCLET_FLAG_WRAPPED,
                          CYCLET_HYPERVISOR,
                          CYCLET_INTERRUPT,
                          CYCLET_KERNEL,
                          CYCLET_MAX_DEPTH,
                          CYCLET_MAX_NAME,
                          CYCLET_PINNED,
                          CYCLET_USER,
                          CYCLET_MEMORY_SIZE(1, 1),
                          sizeof CYCLET_VERSION};

static void functions(void)
{
    FUNCTION(int, cyclet_set_deadline, const char *, uint32_t);
    FUNCTION(int, cyclet_on_miss, const char *, void (*)(void *, const char *), void *);
    FUNCTION(int, cyclet_get_worst, const char *, struct cyclet_worst *);
    FUNCTION(int, cyclet_trace_start, void *, size_t);
    FUNCTION(int, cyclet_trace_flush, cyclet_sink, void *);
    FUNCTION(void, cyclet_trace_instant, const char *);
    FUNCTION(void, cyclet_trace_value, const char *, int32_t);
    FUNCTION(void, cyclet_begin, const char *);
    FUNCTION(int, cyclet_call_every, const char *, uint32_t, void (*)(void *, const char *),
             void *);
    FUNCTION(int, cyclet_core_start, void);
    FUNCTION(int, cyclet_counter_describe, unsigned, struct cyclet_counter_info *);
    FUNCTION(int, cyclet_counter_program, unsigned, const char *, unsigned);
    FUNCTION(int, cyclet_counter_read, unsigned, uint64_t *);
    FUNCTION(int, cyclet_counter_write, unsigned, uint64_t);
    FUNCTION(void, cyclet_counters_peek, uint32_t, uintptr_t *, size_t);
    FUNCTION(uint32_t, cyclet_counters_present, void);
    FUNCTION(int, cyclet_counters_program, const char *, unsigned, uint8_t *, size_t);
    FUNCTION(int, cyclet_counters_start, uint32_t);
    FUNCTION(int, cyclet_counters_stop, uint32_t);
    FUNCTION(int, cyclet_cycles_to_ns, uint64_t, uint64_t *);
    FUNCTION(int, cyclet_dump, cyclet_sink, void *);
    FUNCTION(int, cyclet_dump_to_ram, void *, size_t);
    FUNCTION(void, cyclet_end, const char *);
    FUNCTION(const char *, cyclet_error, void);
    FUNCTION(int, cyclet_get, const char *, const char *, struct cyclet_stats *);
    FUNCTION(int, cyclet_get_elapsed, const char *, struct cyclet_elapsed *);
    FUNCTION(int, cyclet_get_event, unsigned, struct cyclet_event_info *);
    FUNCTION(int, cyclet_get_info, struct cyclet_info *);
    FUNCTION(int, cyclet_get_metric, const char *, const char *, struct cyclet_metric *);
    FUNCTION(int, cyclet_get_nth, const char *, unsigned, struct cyclet_stats *);
    FUNCTION(int, cyclet_get_overhead, const char *, uint32_t *);
    FUNCTION(int, cyclet_get_percentile, const char *, const char *, unsigned,
             struct cyclet_percentile *);
    FUNCTION(int, cyclet_keep_histogram, const char *, const char *);
    FUNCTION(void, cyclet_poll, void);
    FUNCTION(int, cyclet_print, cyclet_sink, void *);
    FUNCTION(int, cyclet_print_counters, cyclet_sink, void *);
    FUNCTION(int, cyclet_print_load, const char *, enum cyclet_since, cyclet_sink, void *);
    FUNCTION(int, cyclet_region_get, const struct cyclet_region *, unsigned, struct cyclet_stats *);
    FUNCTION(int, cyclet_region_get_metric, const struct cyclet_region *, const char *,
             struct cyclet_metric *);
    FUNCTION(int, cyclet_remove, const char *);
    FUNCTION(int, cyclet_reset, const char *);
    FUNCTION(int, cyclet_rotate_at, const char *);
    FUNCTION(uint32_t, cyclet_sample, uintptr_t);
    FUNCTION(int, cyclet_sample_start, const char *, uint32_t, void *, size_t);
    FUNCTION(void, cyclet_sample_stop, void);
    FUNCTION(int, cyclet_selftest, cyclet_sink, void *, void *, size_t,
             const struct cyclet_workload *);
    FUNCTION(void, cyclet_set_clock, uint64_t);
    FUNCTION(int, cyclet_use_timer, uint32_t (*)(void), unsigned, uint32_t);
    FUNCTION(void, cyclet_set_label, const char *);
    FUNCTION(int, cyclet_set_overhead, const char *, uint32_t);
    FUNCTION(int, cyclet_set_units, const char *, uint32_t, const char *);
    FUNCTION(int, cyclet_set_pass, int);
    FUNCTION(void, cyclet_span_begin, const char *);
    FUNCTION(void, cyclet_span_end, const char *);
    FUNCTION(int, cyclet_start, const char *, void *, size_t);
    FUNCTION(int, cyclet_start_events, const struct cyclet_choice *, size_t, void *, size_t);
    FUNCTION(void, cyclet_stop, void);
    FUNCTION(void, cyclet_task_exit, const void *);
    FUNCTION(void, cyclet_task_switch, const void *, const char *);
    FUNCTION(int, cyclet_walk, int (*)(void *, const struct cyclet_region *), void *);
    FUNCTION(int, cyclet_walk_load, const char *, enum cyclet_since,
             int (*)(void *, const struct cyclet_load *), void *);
#ifdef BOARD_LINUX
    FUNCTION(void, cyclet_write_file, void *, const char *, size_t);
#elif defined(BOARD_MODEL_EE)
    FUNCTION(void, cyclet_ee_overflow, void);
#endif
}

/* With no start they do nothing. A name that is not a literal takes another way into the library.
 */
static void marks(const char *name)
{
    int value = 1;

    CYCLET_SCOPE("scope");
    CYCLET_SCOPE(name);
    CYCLET_BEGIN("region");
    CYCLET_BEGIN(name);
    CYCLET_ISR_BEGIN("handler");
    CYCLET_ISR_BEGIN(name);
    CYCLET_BENCHMARK (name, 1, 1)
        CYCLET_KEEP(value);
    CYCLET_PAUSE();
    CYCLET_FORGET(value);
    CYCLET_KEEP(value + 1);
    cyclet_poll();
    CYCLET_RESUME();
    CYCLET_ISR_END(name);
    CYCLET_ISR_END("handler");
    CYCLET_END(name);
    CYCLET_END("region");
}

int main(void)
{
    static const char *volatile name = "name";
    struct cyclet_info info;

    functions();
    marks(name);
    return cyclet_get_info(&info) != CYCLET_ERR_NOT_STARTED;
}
