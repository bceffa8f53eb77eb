/* How the marking macros of cyclet.h and tasks.h reach the library. Names that end in an
 * underscore or begin with cyclet_gate_ are not for applications to use. */
#ifndef CYCLET_MARKS_H
#define CYCLET_MARKS_H

#include <stdint.h>

#include <cyclet/detail/linkage.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef CYCLET_SITE_READS_RECORD_
#define CYCLET_DECLARE_ENTRY_(entry) \
    extern struct cyclet_entry_record CYCLET_RECORD_OF_(entry); \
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

/* The same as the first four, given the address of a pointer to the name. */
#define CYCLET_INDIRECT_(entry) CYCLET_JOIN_(entry, _indirect)
CYCLET_DECLARE_ENTRY_(CYCLET_INDIRECT_(cyclet_gate_begin));
CYCLET_DECLARE_ENTRY_(CYCLET_INDIRECT_(cyclet_gate_end));
CYCLET_DECLARE_ENTRY_(CYCLET_INDIRECT_(cyclet_gate_isr_begin));
CYCLET_DECLARE_ENTRY_(CYCLET_INDIRECT_(cyclet_gate_isr_end));

/* By plain call, with a name that need not last. A scope's end takes what its begin returned, which
 * is not text, or the literal that a site began it with. */
const char *cyclet_gate_plain_scope(const char *name);
void cyclet_gate_plain_scope_end(const char *token);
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
#define CYCLET_IS_LITERAL_(name) \
    CYCLET_DECIDED_(CYCLET_IS_FUNC_(name) || __builtin_constant_p(name))
#if defined(__clang__) && !defined(__OPTIMIZE__) && !defined(__x86_64__) && \
    (!defined(__PIC__) || defined(__PIE__))
/* If later code uses the same literal, unoptimised Clang forms its address at the site and spills
 * it, inside the region. So the site is given an address that no other code uses. */
#define CYCLET_LITERAL_SITE_(gate, name) \
    __extension__({ \
        static const char *const cyclet_text_ = \
            __builtin_choose_expr(CYCLET_IS_LITERAL_(name), name, ""); \
        CYCLET_SITE_(CYCLET_INDIRECT_(gate), (const char *)&cyclet_text_); \
    })
#define CYCLET_BARE_(gate) \
    __extension__({ \
        static const char cyclet_text_ = 0; \
        CYCLET_SITE_(gate, &cyclet_text_); \
    })
#else
#define CYCLET_LITERAL_SITE_(gate, name) CYCLET_SITE_(gate, (const char *)(name))
#define CYCLET_BARE_(gate) __extension__({ CYCLET_SITE_(gate, (const char *)""); })
#endif
#define CYCLET_NAMED_(gate, plain, name) \
    __extension__({ \
        if (CYCLET_IS_LITERAL_(name)) \
            CYCLET_LITERAL_SITE_(gate, name); \
        else \
            plain(name); \
    })
#else
#define CYCLET_NAMED_(gate, plain, name) plain(name)
#define CYCLET_BARE_(gate) gate("")
#endif

/* The Cortex-M port tells polls apart by this address, so that a tick may have any number. */
#if CYCLET_ENABLED && defined(CYCLET_SITE_) && defined(__ARM_ARCH_PROFILE) && \
    __ARM_ARCH_PROFILE == 'M'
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
/* A scope's variable holds its name, so its end is an ordinary one. Once the clean-up is inlined,
 * the compiler can read the name's first byte only if it knows which literal that is. */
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
#define CYCLET_KEEP_(...) ((void)(__VA_ARGS__))
#define CYCLET_FORGET_(variable) ((void)0)
#else
#define CYCLET_FORGET_(variable) __asm__ __volatile__("" : "+r"(variable) : : "memory")

/* Clang spills to memory whenever it is given the choice, so what fits a register is not given it.
 * Type classes 1 to 8 are integers, pointers and reals. An array is kept through its address. */
#define CYCLET_IN_REGISTER_(x) \
    (__builtin_classify_type(x) >= 1 && __builtin_classify_type(x) <= 8 && sizeof(x) <= 8)

#define CYCLET_KEEP_IN_MEMORY_(x) __asm__ __volatile__("" : : "m"(x) : "memory")

#ifdef __cplusplus
extern "C++" {
template <class T> struct cyclet_is_small_ {
    static const bool value = !__is_class(T) && !__is_union(T) && sizeof(T) <= 8;
};
template <bool> struct cyclet_only_if_ {
};
template <> struct cyclet_only_if_<true> {
    typedef int type;
};

/* A small scalar goes by value, as a bit-field must. The first argument makes this one win a tie.
 */
template <class T>
inline __attribute__((always_inline, no_instrument_function)) void
cyclet_keep_(typename cyclet_only_if_<cyclet_is_small_<T>::value>::type, T cyclet_kept_)
{
    if (CYCLET_IN_REGISTER_(cyclet_kept_))
        __asm__ __volatile__("" : : "r"(cyclet_kept_) : "memory");
    else
        CYCLET_KEEP_IN_MEMORY_(cyclet_kept_);
}

template <class T>
inline __attribute__((always_inline, no_instrument_function)) void
cyclet_keep_(long, const T &cyclet_kept_)
{
    CYCLET_KEEP_IN_MEMORY_(cyclet_kept_);
}
}
#define CYCLET_KEEP_(...) cyclet_keep_(0, __VA_ARGS__)
#else
/* The comma turns a bit-field, an array or a function into a plain value. */
#define CYCLET_PLAIN_(x) ((void)0, (x))
#define CYCLET_FITS_(x) CYCLET_IN_REGISTER_(*(__typeof__(CYCLET_PLAIN_(x)) *)0)

/* One of several statements is meant for `x`. The others must compile too, so they get a 0. */
#define CYCLET_ONLY_IF_(condition, x) __builtin_choose_expr(condition, x, 0)
#define CYCLET_KEEP_IF_(condition, constraint, x) \
    if (CYCLET_ONLY_IF_(condition, 1)) \
    __asm__ __volatile__("" : : constraint(CYCLET_ONLY_IF_(condition, x)) : "memory")

#ifdef __clang__
#define CYCLET_KEEP_LARGE_(x) CYCLET_KEEP_IF_(!CYCLET_FITS_(x), "rm", x)
#else
/* For "rm" GCC copies a struct that is not a whole variable, and for "m" it refuses one that has no
 * address. An arm of a conditional is given an address only if it lacks one. Type classes 12 and 13
 * are structs and unions. */
#define CYCLET_IS_RECORD_(x) ((__builtin_classify_type(x) | 1) == 13)
#define CYCLET_KEEP_RECORD_(is_record, x) \
    if (is_record) { \
        __typeof__(x) *cyclet_none_ = 0; \
        CYCLET_KEEP_IN_MEMORY_( \
            __builtin_choose_expr(is_record, cyclet_none_ ? *cyclet_none_ : x, *cyclet_none_)); \
    }
#define CYCLET_KEEP_LARGE_(x) \
    CYCLET_KEEP_IF_(!CYCLET_FITS_(x) && !CYCLET_IS_RECORD_(x), "rm", x); \
    CYCLET_KEEP_RECORD_(CYCLET_IS_RECORD_(x), CYCLET_ONLY_IF_(CYCLET_IS_RECORD_(x), x))
#endif

#define CYCLET_KEEP_ONE_(x) \
    __extension__({ \
        CYCLET_KEEP_IF_(CYCLET_FITS_(x), "r", CYCLET_PLAIN_(x)); \
        CYCLET_KEEP_LARGE_(x); \
    })

/* Commas in a compound literal pass, but a list of values does not compile. */
#define CYCLET_KEEP_(...) CYCLET_KEEP_ONE_(__builtin_choose_expr(1, __VA_ARGS__, 0))
#endif
#endif

#endif
