/* How the marking macros of cyclet.h and tasks.h reach the library. Names that end in an
 * underscore or begin with cyclet_gate_ are not for applications to use. */
#ifndef CYCLET_MARKS_H
#define CYCLET_MARKS_H

#include <cyclet/detail/linkage.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef CYCLET_SITE_READS_RECORD_
#define CYCLET_DECLARE_ENTRY_(entry) \
    extern const struct cyclet_entry_record CYCLET_RECORD_OF_(entry); \
    void entry(const char *name)
#else
#define CYCLET_DECLARE_ENTRY_(entry) void entry(const char *name)
#endif

/* What the sites call. A name must last, unchanged, for as long as the program runs. A pause, a
 * resume and a poll ignore it. */
CYCLET_DECLARE_ENTRY_(cyclet_gate_begin);
CYCLET_DECLARE_ENTRY_(cyclet_gate_end);
CYCLET_DECLARE_ENTRY_(cyclet_gate_isr_begin);
CYCLET_DECLARE_ENTRY_(cyclet_gate_isr_end);
CYCLET_DECLARE_ENTRY_(cyclet_gate_pause);
CYCLET_DECLARE_ENTRY_(cyclet_gate_resume);
CYCLET_DECLARE_ENTRY_(cyclet_gate_poll);

/* By plain call, with a name that need not last. A scope's end takes what its begin returned. */
const char *cyclet_gate_plain_scope(const char *name);
void cyclet_gate_plain_scope_end(const char *kept_name);
void cyclet_gate_plain_isr_begin(const char *name);
void cyclet_gate_plain_isr_end(const char *name);

#ifdef __cplusplus
}
#endif

/* Under -finstrument-functions, a function that begins or ends a region must not be one. */
#ifdef __GNUC__
#define CYCLET_UNHOOKED_ __attribute__((no_instrument_function))
#else
#define CYCLET_UNHOOKED_
#endif

#if !CYCLET_ENABLED
#define CYCLET_NAMED_(gate, plain, name) ((void)sizeof((name)[0]))
#define CYCLET_BARE_(gate) ((void)0)
#elif defined(CYCLET_SITE_)
/* A literal and __func__ have an address that the linker knows and a text that never changes. */
#define CYCLET_IS_FUNC_(name) (__builtin_strcmp(#name, "__func__") == 0)
#ifdef __clang__
/* Unless made to decide at once, unoptimised Clang also compiles the site that is not taken. */
#define CYCLET_DECIDED_(condition) __builtin_choose_expr(condition, 1, 0)
#else
#define CYCLET_DECIDED_(condition) (condition)
#endif
#define CYCLET_IS_LITERAL_(name) CYCLET_DECIDED_(CYCLET_IS_FUNC_(name) || __builtin_constant_p(name))
#define CYCLET_NAMED_(gate, plain, name) \
    __extension__({ \
        if (CYCLET_IS_LITERAL_(name)) \
            CYCLET_SITE_(gate, (const char *)(name)); \
        else \
            plain(name); \
    })
#define CYCLET_BARE_(gate) __extension__({ CYCLET_SITE_(gate, (const char *)""); })
#else
#define CYCLET_NAMED_(gate, plain, name) plain(name)
#define CYCLET_BARE_(gate) gate("")
#endif

/* The Cortex-M port tells polls apart by this address, so that a tick may have any number. */
#if CYCLET_ENABLED && defined(CYCLET_SITE_) && defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#define CYCLET_POLL_() \
    __extension__({ \
        static const char cyclet_here_ = 0; \
        CYCLET_SITE_(cyclet_gate_poll, &cyclet_here_); \
    })
#else
#define CYCLET_POLL_() CYCLET_BARE_(cyclet_gate_poll)
#endif

#if !CYCLET_ENABLED
#define CYCLET_SCOPE_(name) ((void)sizeof((name)[0]))
#elif defined(__GNUC__)
/* A sanitizer's check of the pointer would keep the name from the optimiser. */
#if defined(__clang__) || __GNUC__ >= 8
#define CYCLET_UNCHECKED_ __attribute__((no_sanitize("undefined")))
#else
#define CYCLET_UNCHECKED_
#endif
/* A scope's variable holds its name, so its end is an ordinary one. Once the clean-up is inlined, the
 * compiler can read the name's first byte only if it knows which literal that is. */
static __inline__ __attribute__((always_inline, no_instrument_function)) CYCLET_UNCHECKED_ void
cyclet_scope_left_(const char *const *scope)
{
#if defined(CYCLET_SITE_) && defined(__OPTIMIZE__)
    const char *name = *scope;

    if (__builtin_constant_p(*name))
        CYCLET_SITE_(cyclet_gate_end, name);
    else
#endif
        cyclet_gate_plain_scope_end(*scope);
}
#if defined(CYCLET_SITE_) && defined(__OPTIMIZE__)
#define CYCLET_SCOPE_BEGIN_(name) \
    __extension__({ \
        const char *cyclet_name_; \
        if (CYCLET_IS_LITERAL_(name)) { \
            CYCLET_SITE_(cyclet_gate_begin, (const char *)(name)); \
            cyclet_name_ = (name); \
        } else { \
            cyclet_name_ = cyclet_gate_plain_scope(name); \
        } \
        cyclet_name_; \
    })
#else
/* Unoptimised clean-up code has instructions of the compiler's own choosing. */
#define CYCLET_SCOPE_BEGIN_(name) cyclet_gate_plain_scope(name)
#endif
#define CYCLET_SCOPE_(name) \
    const char *const CYCLET_JOIN_(cyclet_scope_, __COUNTER__) \
        __attribute__((cleanup(cyclet_scope_left_), unused)) = CYCLET_SCOPE_BEGIN_(name)
#elif defined(__cplusplus)
#define CYCLET_SCOPE_(name) cyclet::scope CYCLET_JOIN_(cyclet_scope_, __LINE__)(name)
#else
#define CYCLET_SCOPE_(name) CYCLET_SCOPE_needs_GNU_C_or_Cplusplus_so_use_CYCLET_BEGIN_and_END
#endif

#if !CYCLET_ENABLED || !defined(__GNUC__)
#define CYCLET_KEEP_(value) ((void)(value))
#define CYCLET_FORGET_(variable) ((void)0)
#else
#ifdef __cplusplus
#define CYCLET_AUTO_ const auto
#else
#define CYCLET_AUTO_ __auto_type
#endif
/* Clang spills to memory whenever it is given the choice, so scalars are not given it. Type
 * classes below 9 are integers, pointers and reals. */
#define CYCLET_IN_REGISTER_(x) (__builtin_classify_type(x) < 9 && sizeof(x) <= 8)
#define CYCLET_KEEP_(value) \
    __extension__({ \
        CYCLET_AUTO_ cyclet_kept_ = (value); \
        if (CYCLET_IN_REGISTER_(cyclet_kept_)) \
            __asm__ __volatile__("" : : "r"(cyclet_kept_) : "memory"); \
        else \
            __asm__ __volatile__("" : : "m"(cyclet_kept_) : "memory"); \
    })
#define CYCLET_FORGET_(variable) __asm__ __volatile__("" : "+r"(variable) : : "memory")
#endif

#endif
