/* Makes a library and an application that differ in the settings of config.h fail to link. Nothing
 * here is for applications to use.
 *
 * A setting that is not at its default becomes part of the names of the starts and the gates, as
 * in cyclet_start_with_cores2. Only names change, so a call costs the same, and no linker can
 * discard the check while it keeps the call. */
#ifndef CYCLET_LINKAGE_H
#define CYCLET_LINKAGE_H

#include <cyclet/detail/site.h>

#define CYCLET_JOIN2_(a, b) a##b
#define CYCLET_JOIN_(a, b) CYCLET_JOIN2_(a, b)

#define CYCLET_RECORD_OF_(entry) CYCLET_JOIN_(entry, _record)

#if CYCLET_MAX_DEPTH != 64
#define CYCLET_WITH_DEPTH_ CYCLET_JOIN_(_with_depth, CYCLET_MAX_DEPTH)
#else
#define CYCLET_WITH_DEPTH_
#endif

#if CYCLET_CORES != 1
#define CYCLET_WITH_CORES_ CYCLET_JOIN_(_with_cores, CYCLET_CORES)
#else
#define CYCLET_WITH_CORES_
#endif

/* Such a library uses floating-point registers, which a newer compiler's sites do not expect. */
#if defined(CYCLET_OLD_COMPILER_) && CYCLET_HAS_FLOATS_
#define CYCLET_WITH_COMPILER_ _with_old_compiler
#else
#define CYCLET_WITH_COMPILER_
#endif

#ifdef CYCLET_LOCK
#define CYCLET_WITH_LOCK_ _with_own_lock
#else
#define CYCLET_WITH_LOCK_
#endif

#define CYCLET_LINKED_(name) \
    CYCLET_JOIN_(CYCLET_JOIN_(name, CYCLET_JOIN_(CYCLET_WITH_DEPTH_, CYCLET_WITH_CORES_)), \
                 CYCLET_JOIN_(CYCLET_WITH_COMPILER_, CYCLET_WITH_LOCK_))

/* A library that has no asm site has not calibrated one, so it lacks the gates by which only a
 * site begins a region. An application that has none links with either kind of library. */
#ifdef CYCLET_SITE_
#define CYCLET_SITED_(name) CYCLET_LINKED_(name)
#else
#define CYCLET_SITED_(name) CYCLET_JOIN_(CYCLET_LINKED_(name), _with_no_site)
#endif

#define cyclet_start CYCLET_LINKED_(cyclet_start)
#define cyclet_start_events CYCLET_LINKED_(cyclet_start_events)
#define cyclet_start_any_ CYCLET_LINKED_(cyclet_start_any_)
#define cyclet_start_one_ CYCLET_LINKED_(cyclet_start_one_)
#define cyclet_start_cycles_ CYCLET_LINKED_(cyclet_start_cycles_)
#define cyclet_start_plan CYCLET_LINKED_(cyclet_start_plan)
#define cyclet_gate_begin CYCLET_SITED_(cyclet_gate_begin)
#define cyclet_gate_isr_begin CYCLET_SITED_(cyclet_gate_isr_begin)
#define cyclet_gate_end CYCLET_LINKED_(cyclet_gate_end)
#define cyclet_gate_isr_end CYCLET_LINKED_(cyclet_gate_isr_end)
#define cyclet_gate_pause CYCLET_LINKED_(cyclet_gate_pause)
#define cyclet_gate_resume CYCLET_LINKED_(cyclet_gate_resume)
#define cyclet_gate_poll CYCLET_LINKED_(cyclet_gate_poll)

#endif
