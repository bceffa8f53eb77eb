#include "lock.h"

#if CYCLET_PARALLEL

static uint32_t spin_lock_taken;

/* A port whose threads can be preempted while they have the lock gives the CPU away here. */
#ifndef CYCLET_PORT_RELAX
#define CYCLET_PORT_RELAX() ((void)0)
#endif

uintptr_t cyclet_spin_lock(void)
{
    uintptr_t key = cyclet_irq_save();

    while (__atomic_exchange_n(&spin_lock_taken, 1, __ATOMIC_ACQUIRE))
        CYCLET_PORT_RELAX();
    return key;
}

void cyclet_spin_unlock(uintptr_t key)
{
    CYCLET_ASSERT(CYCLET_LOAD(spin_lock_taken));
    __atomic_store_n(&spin_lock_taken, 0, __ATOMIC_RELEASE);
    cyclet_irq_restore(key);
}

uintptr_t cyclet_read_begin(const uint32_t *sequence)
{
    uint32_t seen;

    while ((seen = CYCLET_LOAD(*sequence)) & 1)
        CYCLET_PORT_RELAX();
    return seen;
}

bool cyclet_read_again(const uint32_t *sequence, uintptr_t key)
{
    CYCLET_FENCE();
    return CYCLET_LOAD(*sequence) != key;
}

#endif
