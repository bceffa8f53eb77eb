/* The loop of CYCLET_BENCHMARK. Nothing here is for applications to use.
 *
 * It is one `for`, so that the body's `break` and `continue` are its own. The counting is in the
 * library, where the compiler cannot move any of it between the marks. */
#ifndef CYCLET_REPEAT_H
#define CYCLET_REPEAT_H

#include <cyclet/cyclet.h>

struct cyclet_repeat_ {
    uint32_t warmups, repetitions; /* that are still to begin */
    uint32_t paused;
    uint32_t open;     /* whether a call has begun */
    const char *scope; /* of that call */
};

#ifdef __cplusplus
extern "C" {
#endif

/* Whether there is another turn. It pauses before the warm-up, and resumes after it. */
int cyclet_repeat_next_(struct cyclet_repeat_ *loop);

/* Resumes, if the loop was left during its warm-up. */
void cyclet_repeat_finish_(struct cyclet_repeat_ *loop);

#ifdef __cplusplus
}
#endif

#ifdef __GNUC__
#define CYCLET_BENCHMARK_(name, warmups, repetitions) \
    CYCLET_REPEAT_(name, warmups, repetitions, CYCLET_JOIN_(cyclet_loop_, __COUNTER__))
#else
#define CYCLET_BENCHMARK_(name, warmups, repetitions) \
    CYCLET_REPEAT_(name, warmups, repetitions, CYCLET_JOIN_(cyclet_loop_, __LINE__))
#endif

#if !CYCLET_ENABLED
#define CYCLET_REPEAT_(name, warmups, repetitions, loop) \
    for (uint64_t loop = \
             (CYCLET_SCOPE_(name), (uint64_t)(uint32_t)(warmups)) + (uint32_t)(repetitions); \
         loop; loop--)

#elif defined(__GNUC__)
/* A constant initialiser may become a call of memcpy, which the program need not have. */
static __inline__ __attribute__((always_inline, no_instrument_function)) struct cyclet_repeat_
cyclet_repeat_of_(uint32_t warmups, uint32_t repetitions)
{
    struct cyclet_repeat_ loop = {warmups, repetitions, 0, 0, 0};

    return loop;
}

static __inline__ __attribute__((always_inline, no_instrument_function)) CYCLET_UNCHECKED_ void
cyclet_repeat_end_(struct cyclet_repeat_ *call)
{
    if (call->open)
        cyclet_scope_left_(&call->scope);
    call->open = 0;
}

/* A literal is the scope from the start, so that it is the same on every way out. */
#if defined(CYCLET_SITE_) && defined(__OPTIMIZE__)
#define CYCLET_FIRST_SCOPE_(name) (CYCLET_IS_LITERAL_(name) ? (const char *)(name) : "")
#else
#define CYCLET_FIRST_SCOPE_(name) ""
#endif

#define CYCLET_ON_LEAVING_(function) __attribute__((cleanup(function)))
#define CYCLET_REPEAT_(name, warmups, repetitions, loop) \
    CYCLET_REPEAT_IN_(name, (uint32_t)(warmups), (uint32_t)(repetitions), loop, \
                      CYCLET_JOIN_(loop, _call))

/* The call is in a second variable, which the library never sees. So the optimiser knows on each
 * way out whether it is open, and need not test that inside it. The begin is not part of the loop's
 * condition, which compilers may place a jump away from the body. */
#define CYCLET_REPEAT_IN_(name, warmups, repetitions, loop, call) \
    for (struct cyclet_repeat_ loop CYCLET_ON_LEAVING_( \
             cyclet_repeat_finish_) = cyclet_repeat_of_(warmups, repetitions), \
            call CYCLET_ON_LEAVING_(cyclet_repeat_end_) = {0, 0, 0, 0, CYCLET_FIRST_SCOPE_(name)}; \
         cyclet_repeat_next_(&loop); cyclet_repeat_end_(&call)) \
        if ((void)(call.open = 1, call.scope = CYCLET_SCOPE_BEGIN_(name)), 0) { \
        } else

#elif defined(__cplusplus)
struct cyclet_repeater_ : cyclet_repeat_ {
    cyclet_repeater_(uint32_t first, uint32_t then) : cyclet_repeat_{first, then, 0, 0, nullptr}
    {
    }
    ~cyclet_repeater_()
    {
        end();
        cyclet_repeat_finish_(this);
    }
    void end()
    {
        if (scope)
            cyclet_gate_plain_scope_end(scope);
        scope = nullptr;
    }
};

#define CYCLET_REPEAT_(name, warmups, repetitions, loop) \
    for (cyclet_repeater_ loop((uint32_t)(warmups), (uint32_t)(repetitions)); \
         cyclet_repeat_next_(&loop) && (loop.scope = cyclet_gate_plain_scope(name)); loop.end())

#else
#define CYCLET_REPEAT_(name, warmups, repetitions, loop) CYCLET_BENCHMARK_needs_GNU_C_or_Cplusplus
#endif

#endif
