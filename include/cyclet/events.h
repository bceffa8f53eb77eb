/* The portable events, as constants for cyclet_start_events. A list spells CYCLET_L1D_MISSES as
 * "l1d-misses". A CPU's own events are in its port's cyclet_events.h. */
#ifndef CYCLET_EVENTS_H
#define CYCLET_EVENTS_H

/* The order fixes the constants' values: add at the end. */
#define CYCLET_PORTABLE_EVENTS_(X) \
    X(CYCLES, "cycles", "Core clock cycles") \
    X(INSTRUCTIONS, "instructions", "Instructions retired") \
    X(LOADS, "loads", "Loads") \
    X(STORES, "stores", "Stores") \
    X(MEMORY_ACCESSES, "memory-accesses", "Loads and stores") \
    X(BRANCHES, "branches", "Branches") \
    X(BRANCH_MISSES, "branch-misses", "Branches that were mispredicted") \
    X(BRANCHES_TAKEN, "branches-taken", "Branches that were taken") \
    X(L1D_ACCESSES, "l1d-accesses", "Level 1 data cache accesses") \
    X(L1D_MISSES, "l1d-misses", "Level 1 data cache misses") \
    X(L1I_ACCESSES, "l1i-accesses", "Level 1 instruction cache accesses") \
    X(L1I_MISSES, "l1i-misses", "Level 1 instruction cache misses") \
    X(L2_ACCESSES, "l2-accesses", "Level 2 cache accesses") \
    X(L2_MISSES, "l2-misses", "Level 2 cache misses") \
    X(DTLB_MISSES, "dtlb-misses", "Data TLB misses") \
    X(ITLB_MISSES, "itlb-misses", "Instruction TLB misses") \
    X(FRONTEND_STALLS, "frontend-stalls", "Cycles spent waiting for an instruction") \
    X(BACKEND_STALLS, "backend-stalls", "Cycles in which an instruction could not go ahead") \
    X(MEMORY_STALLS, "memory-stalls", "Cycles spent waiting for a load or store") \
    X(EXCEPTIONS, "exceptions", "Exceptions and interrupts taken")

#define CYCLET_CONSTANT_(id, name, meaning) CYCLET_##id,
enum cyclet_portable_event {
    CYCLET_NO_EVENT,
    CYCLET_PORTABLE_EVENTS_(CYCLET_CONSTANT_) CYCLET_PORTABLE_END_
};

/* Options of an event. With no mode, it counts in all of them (on Linux, in user mode). */
#define CYCLET_USER 0x01U       /* ":u" */
#define CYCLET_KERNEL 0x02U     /* ":k": the privileged mode, handlers included */
#define CYCLET_HYPERVISOR 0x04U /* ":h": EL2 on Arm; supervisor mode on MIPS, as in perf */
#define CYCLET_PINNED 0x08U     /* ":D": counted in every pass */
#define CYCLET_INTERRUPT 0x10U  /* interrupt on overflow; for counters.h */

#endif
