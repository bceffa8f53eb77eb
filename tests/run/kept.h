/* For a function that must stay one, under its own name. */
#ifndef KEPT_H
#define KEPT_H

#ifdef __clang__
#define KEPT __attribute__((noinline, used))
#else
#define KEPT __attribute__((noipa))
#endif

#endif
