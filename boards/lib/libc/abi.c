/* What compiled code expects of a C library without naming it in the source.
 * Sources: the Itanium C++ ABI; Arm's "Run-time ABI for the Arm Architecture". */
#include <string.h>

#define WEAK __attribute__((weak))
#define ALIAS(name) __attribute__((weak, alias(#name)))

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the ABIs name these */

WEAK void *__dso_handle;

/* Firmware never exits, so static objects are not destroyed. */
WEAK int __cxa_atexit(void (*destructor)(void *), void *object, void *module)
{
    (void)destructor;
    (void)object;
    (void)module;
    return 0;
}

WEAK void abort(void)
{
#ifdef __or1k__ /* where the builtin is a call to abort */
    for (;;)
        __asm__ volatile("l.trap 0");
#else
    __builtin_trap();
#endif
}

void __cxa_pure_virtual(void) ALIAS(abort);

/* Clang calls this in place of a memcmp whose result is only compared with 0. */
WEAK int bcmp(const void *left, const void *right, size_t size)
{
    return memcmp(left, right, size);
}

#ifdef __ARM_EABI__
WEAK int __aeabi_atexit(void *object, void (*destructor)(void *), void *module)
{
    return __cxa_atexit(destructor, object, module);
}

static void move(void *to, const void *from, size_t size)
{
    memmove(to, from, size);
}

static void fill(void *to, size_t size, int value)
{
    memset(to, value, size);
}

static void clear(void *to, size_t size)
{
    fill(to, size, 0);
}

/* Each helper also has names that promise 4- and 8-byte alignment. */
#define HELPER(name, body) \
    __typeof__(body) name ALIAS(body), name##4 ALIAS(body), name##8 ALIAS(body)

HELPER(__aeabi_memcpy, move);
HELPER(__aeabi_memmove, move);
HELPER(__aeabi_memset, fill);
HELPER(__aeabi_memclr, clear);
#endif

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
