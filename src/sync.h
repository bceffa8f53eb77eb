/* Locks, and access to memory that another core or thread may be using.
 *
 * On one core, masking interrupts is all there is to it. With more, a tree is written only by the
 * context that owns it, and others read it under each region's sequence number; what is shared
 * (the pool, the lists, a region's marks) is changed under one lock that no quick gate takes. */
#ifndef CYCLET_SYNC_H
#define CYCLET_SYNC_H

#include "tuning.h"

#ifndef CYCLET_PORT_THREADS
#define CYCLET_PORT_THREADS 0
#endif
#define CYCLET_PARALLEL (CYCLET_CORES > 1 || CYCLET_PORT_THREADS)

#ifndef CYCLET_LOCK
#define CYCLET_LOCK() cyclet_port_lock()
#define CYCLET_UNLOCK(key) cyclet_port_unlock(key)
#endif

/* GET and PUT are for pointers and small integers, GET_WIDE and PUT_WIDE for 64-bit figures, which
 * may tear on a 32-bit CPU: the sequence number tells. */
#if CYCLET_PARALLEL
#define CYCLET_GET(place) __atomic_load_n(&(place), __ATOMIC_ACQUIRE)
#define CYCLET_PUT(place, value) __atomic_store_n(&(place), (value), __ATOMIC_RELEASE)
#else
#define CYCLET_GET(place) (place)
#define CYCLET_PUT(place, value) ((place) = (value))
#endif

#if CYCLET_PARALLEL && UINTPTR_MAX > UINT32_MAX
#define CYCLET_GET_WIDE CYCLET_GET
#define CYCLET_PUT_WIDE CYCLET_PUT
#define CYCLET_FENCE() CYCLET_BARRIER() /* each access is ordered already */
#else
#define CYCLET_GET_WIDE(place) (place)
#define CYCLET_PUT_WIDE(place, value) ((place) = (value))
#define CYCLET_FENCE() __atomic_thread_fence(__ATOMIC_SEQ_CST)
#endif

/* Masks interrupts and keeps other cores out. It does not nest. */
uintptr_t cyclet_hold(void);
void cyclet_release(uintptr_t key);

/* Bracket a writer's changes to a record. Interrupts are masked. */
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

/* do { key = cyclet_read_begin(s); ... } while (cyclet_read_again(s, key)); */
uintptr_t cyclet_read_begin(const uint32_t *sequence);
bool cyclet_read_again(const uint32_t *sequence, uintptr_t key);

#endif
