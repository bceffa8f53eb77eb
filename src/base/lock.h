/* Locks, and access to memory that another core or thread may be using.
 *
 * On one core, masking interrupts is enough. With more, a call tree is written only by the task
 * that owns it, and others read each node under its sequence number. What is shared, such as the
 * pool and the lists, is changed under one spin lock. A mark that has run before never takes it. */
#ifndef CYCLET_LOCK_H
#define CYCLET_LOCK_H

#include <cyclet/port.h>

#include "compiler.h"

#define CYCLET_PARALLEL (CYCLET_CORES > 1 || CYCLET_PORT_THREADS)

/* Masks interrupts on this core, and puts the mask back. These nest. */
#ifdef CYCLET_LOCK
#define cyclet_irq_save() CYCLET_LOCK()
#define cyclet_irq_restore(key) CYCLET_UNLOCK(key)
#else
#define cyclet_irq_save() cyclet_port_lock()
#define cyclet_irq_restore(key) cyclet_port_unlock(key)
#endif

/* Lets waiting interrupts in, between two masked steps. Gives the new key. */
CYCLET_INLINE uintptr_t cyclet_allow_interrupts(uintptr_t key)
{
    cyclet_irq_restore(key);
    return cyclet_irq_save();
}

/* Masks interrupts and keeps the other cores out. It does not nest. */
#if CYCLET_PARALLEL
uintptr_t cyclet_spin_lock(void);
void cyclet_spin_unlock(uintptr_t key);
#else
#define cyclet_spin_lock() cyclet_irq_save()
#define cyclet_spin_unlock(key) cyclet_irq_restore(key)
#endif

/* LOAD and STORE are for anything up to the size of a pointer. LOAD64 and STORE64 may tear on a
 * 32-bit CPU, which the sequence number then shows. */
#if CYCLET_PARALLEL
#define CYCLET_LOAD(place) __atomic_load_n(&(place), __ATOMIC_ACQUIRE)
#define CYCLET_STORE(place, value) __atomic_store_n(&(place), (value), __ATOMIC_RELEASE)
#else
#define CYCLET_LOAD(place) (place)
#define CYCLET_STORE(place, value) ((place) = (value))
#endif

#if CYCLET_PARALLEL && UINTPTR_MAX > UINT32_MAX
#define CYCLET_LOAD64 CYCLET_LOAD
#define CYCLET_STORE64 CYCLET_STORE
#define CYCLET_FENCE() ((void)0) /* each access is ordered already */
#else
#define CYCLET_LOAD64(place) (place)
#define CYCLET_STORE64(place, value) ((place) = (value))
#define CYCLET_FENCE() __atomic_thread_fence(__ATOMIC_SEQ_CST)
#endif

/* A writer puts these round its changes to a record, with interrupts masked. */
CYCLET_INLINE void cyclet_write_begin(uint32_t *sequence)
{
    (void)sequence;
#if CYCLET_PARALLEL
    __atomic_store_n(sequence, *sequence + 1, __ATOMIC_RELAXED);
    CYCLET_FENCE();
#endif
}

CYCLET_INLINE void cyclet_write_end(uint32_t *sequence)
{
    (void)sequence;
#if CYCLET_PARALLEL
    __atomic_store_n(sequence, *sequence + 1, __ATOMIC_RELEASE);
#endif
}

/* A reader sees a record as it is at one instant with:
 *
 *     do { key = cyclet_read_begin(sequence); ... } while (cyclet_read_again(sequence, key)); */
#if CYCLET_PARALLEL
uintptr_t cyclet_read_begin(const uint32_t *sequence);
bool cyclet_read_again(const uint32_t *sequence, uintptr_t key);
#else
CYCLET_INLINE uintptr_t cyclet_read_begin(const uint32_t *sequence)
{
    (void)sequence;
    return cyclet_irq_save();
}

CYCLET_INLINE bool cyclet_read_again(const uint32_t *sequence, uintptr_t key)
{
    (void)sequence;
    cyclet_irq_restore(key);
    return false;
}
#endif

#endif
