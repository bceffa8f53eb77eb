#include "sync.h"

#if CYCLET_PARALLEL

static uint32_t held;

/* A port whose threads can be preempted while they hold the lock gives the CPU away here. */
#ifndef CYCLET_PORT_RELAX
#define CYCLET_PORT_RELAX() ((void)0)
#endif

uintptr_t cyclet_hold(void)
{
    uintptr_t key = CYCLET_LOCK();

    while (__atomic_exchange_n(&held, 1, __ATOMIC_ACQUIRE))
        CYCLET_PORT_RELAX();
    return key;
}

void cyclet_release(uintptr_t key)
{
    __atomic_store_n(&held, 0, __ATOMIC_RELEASE);
    CYCLET_UNLOCK(key);
}

uintptr_t cyclet_read_begin(const uint32_t *sequence)
{
    uint32_t seen;

    while ((seen = CYCLET_GET(*sequence)) & 1)
        CYCLET_PORT_RELAX();
    return seen;
}

bool cyclet_read_again(const uint32_t *sequence, uintptr_t key)
{
    CYCLET_FENCE();
    return CYCLET_GET(*sequence) != key;
}

#else

uintptr_t cyclet_hold(void)
{
    return CYCLET_LOCK();
}

void cyclet_release(uintptr_t key)
{
    CYCLET_UNLOCK(key);
}

uintptr_t cyclet_read_begin(const uint32_t *sequence)
{
    (void)sequence;
    return cyclet_hold();
}

bool cyclet_read_again(const uint32_t *sequence, uintptr_t key)
{
    (void)sequence;
    cyclet_release(key);
    return false;
}

#endif
