/* Names the port for whatever the compiler targets, in an error message: that is all that can be
 * had from every cross compiler, before it is known how to link or run anything. */
#ifdef CYCLET_NAME_THE_PORT
#if defined(__linux__)
#error port=linux
#elif defined(__riscv)
#error port=riscv
#elif defined(__or1k__)
#error port=or1k
#elif defined(_MIPS_ARCH_R5900)
#error port=ee
#elif defined(__mips__)
#error port=mips
#elif defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#error port=cortex-m
#elif defined(__ARM_ARCH_PROFILE) && !defined(__APPLE__) && !defined(_WIN32)
#error port=cortex-a
#endif
#endif
