#include "lock.h"

CYCLET_NO_FLOATS_BEGIN

#if CYCLET_PARALLEL

static uint32_t spin_lock_taken;

/* A port whose threads can be preempted while they have the lock gives the CPU away here. */
#ifndef CYCLET_PORT_RELAX
#define CYCLET_PORT_RELAX() ((void)0)
#endif

uintptr_t cyclet_spin_lock(void)
{
#if CYCLET_PORT_THREADS
    cyclet_port_block_signals();
#endif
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
#if CYCLET_PORT_THREADS
    cyclet_port_unblock_signals();
#endif
}

uintptr_t cyclet_read_begin(const uint32_t *sequence)
{
    uint32_t seen;

#if CYCLET_PORT_THREADS
    for (unsigned waits = 0; (seen = CYCLET_LOAD(*sequence)) & 1; waits++) {
        if (cyclet_port_write_is_abandoned(sequence, waits))
            break;
        CYCLET_PORT_RELAX();
    }
#else
    while ((seen = CYCLET_LOAD(*sequence)) & 1)
        CYCLET_PORT_RELAX();
#endif
    return seen;
}

bool cyclet_read_again(const uint32_t *sequence, uintptr_t key)
{
    CYCLET_FENCE();
    return CYCLET_LOAD(*sequence) != key;
}

#endif

CYCLET_NO_FLOATS_END
