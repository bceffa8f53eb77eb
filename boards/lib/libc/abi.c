/* What compiled code expects of a C library without naming it in the source.
 * Sources: the Itanium C++ ABI; Arm's "Run-time ABI for the Arm Architecture". */

#define WEAK __attribute__((weak))
#define ALIAS(name) __attribute__((weak, alias(#name)))

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the ABIs name these */

WEAK void *__dso_handle;

/* As in firmware, which never exits, static objects are not destroyed. */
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

#ifdef __ARM_EABI__
WEAK int __aeabi_atexit(void *object, void (*destructor)(void *), void *module)
{
    return __cxa_atexit(destructor, object, module);
}
#endif

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
