/* Where the library's records keep their members, for a host that reads the results out of memory.
 * docs/reference/image-format.md has the rules.
 *
 * The core and each feature have a descriptor: a byte that says whose it is, the number of bytes
 * that follow, and an entry for each line of its list. X(kind, record, member) stands for a member
 * of struct cyclet_<record>.
 *
 * Members may move freely. But stored images hold these entries, so a line keeps its place and its
 * meaning for ever. New lines go at the end, and the line of a member that is removed becomes GONE.
 * tool/replica reads them, and its frozen.c has the constants that images rely on. */
#ifndef CYCLET_LAYOUT_H
#define CYCLET_LAYOUT_H

#include <stddef.h>
#include <stdint.h>

#define CYCLET_LAYOUT_VERSION 1

enum cyclet_layout_owner {
    CYCLET_LAYOUT_OF_CORE,
    CYCLET_LAYOUT_OF_TASKS,
    CYCLET_LAYOUT_OF_WATCHES,
    CYCLET_LAYOUT_OF_SAMPLES,
    CYCLET_LAYOUT_OF_IMAGE,
    CYCLET_LAYOUT_OF_WORST,
    CYCLET_LAYOUT_OF_DEADLINES,
    CYCLET_LAYOUT_OF_TIMELINE,
    CYCLET_LAYOUT_OF_UNITS,
    CYCLET_LAYOUT_OWNERS
};

/* The kinds are:
 *
 *     BOOL U8 U16 U32 U64 TEXT   the offset of a member that the host copies as it is
 *     WORD                       the offset of a pointer, or of a number of that size
 *     PART                       the offset of an array or a record inside
 *     SIZE                       the record's size
 *     FAR_PART FAR_SIZE          the same in two bytes, the low one first
 *     VALUE                      CYCLET_LAYOUT_VALUE_<member>
 *     GONE                       255 */
/* clang-format off */
#define CYCLET_CORE_LAYOUT(X) \
    X(VALUE, build, version) X(VALUE, build, cores) X(VALUE, build, tallies) \
    X(WORD, session, layout) X(BOOL, session, started) \
    X(U32, fault, error) X(TEXT, fault, reason) X(PART, fault, subject) \
    X(WORD, slice, text) X(WORD, slice, length) \
    X(WORD, pool, start) X(PART, pool, arena) X(WORD, arena, next) X(WORD, arena, end) \
    X(WORD, unit, cpu) X(TEXT, unit, source) X(U32, unit, clock_hz) \
    X(TEXT, cpu, name) X(U32, row, counters) X(U32, timer, hz) \
    X(WORD, plan, events) X(WORD, plan, ratios) X(WORD, plan, passes) X(U16, plan, event_count) \
    X(U16, plan, ratio_count) X(U16, plan, pass_count) X(U16, plan, steady) X(U16, plan, timers) \
    X(SIZE, event, size) X(TEXT, event, name) X(TEXT, event, note) X(WORD, event, row) \
    X(U32, event, code) X(U32, event, counters) X(U16, event, id) X(U8, event, portable) \
    X(U8, event, options) X(U16, event, flags) \
    X(SIZE, ratio, size) X(TEXT, ratio, name) X(TEXT, ratio, note) X(PART, ratio, operands) \
    X(U8, ratio, kind) \
    X(SIZE, pass, size) X(WORD, pass, slots) X(U16, pass, width) X(WORD, pass, offset) \
    X(SIZE, slot, size) X(U32, slot, cost) X(U32, slot, code) X(U16, slot, event) \
    X(U8, slot, counter) \
    X(WORD, tree, roots) X(U64, tree, unbalanced) X(U64, tree, lost) X(WORD, tree, last_context) \
    X(U32, tree, rate_changes) \
    X(WORD, root, next) X(U8, root, kind) \
    X(WORD, node, name) X(WORD, node, parent) X(WORD, node, last_child) X(WORD, node, sibling) \
    X(WORD, node, extra) X(U32, node, flags) \
    X(U64, tally, calls) X(PART, tally, cells) \
    X(SIZE, cell, size) X(U64, cell, total) X(U64, cell, self) X(U32, cell, min) X(U32, cell, max) \
    X(U32, cell, last) X(U32, cell, stamp) \
    X(U32, extra, away_flags) X(U64, extra, interruptions) X(U64, extra, away) \
    X(U64, extra, own_shift) X(U64, extra, away_shift) X(PART, extra, cells) \
    X(SIZE, extra_cell, size) X(U32, extra_cell, flags) X(U32, extra_cell, min) \
    X(U32, extra_cell, max) X(U32, extra_cell, last) X(U64, extra_cell, inner_calls) \
    X(WORD, context, top) X(WORD, context, base) X(U32, context, stops) X(U32, context, pauses) \
    X(WORD, context, interrupted) X(WORD, context, made_before) \
    X(WORD, frame, node) X(WORD, frame, outer) X(U32, frame, repeats) \
    X(FAR_SIZE, core, size) X(WORD, core, context) X(BOOL, core, measuring) \
    X(FAR_PART, core, totals) \
    X(SIZE, running_total, size) X(WORD, running_total, reading) \
    X(U32, reading, first) X(U32, reading, last) \
    X(WORD, feature, next) X(WORD, feature, hooks) X(WORD, hooks, layout) \
    X(U32, tree, names) X(U32, core, stamp) X(WORD, frame, deeper)

#define CYCLET_TASKS_LAYOUT(X) \
    X(BOOL, session, walking) X(WORD, schedulers, accounts) X(PART, schedulers, flags) \
    X(SIZE, load_flags, size) X(U32, load_flags, since_start) \
    X(WORD, core, scheduler) X(WORD, scheduler, hidden) X(BOOL, scheduler, accounting) \
    X(PART, scheduler, settled) X(SIZE, settled, size) X(U64, settled, count) \
    X(U32, settled, flagged) \
    X(WORD, account, next) X(TEXT, account, name) X(WORD, account, context) X(U64, account, runs) \
    X(U8, account, kind) X(PART, account, entries) \
    X(SIZE, account_entry, size) X(U64, account_entry, count) \
    X(WORD, context, account) X(PART, context, clocks) X(PART, frame, slots) \
    X(SIZE, frame_slot, size) X(U32, frame_slot, start) X(U64, frame_slot, carried) \
    X(U32, running_total, since) X(U32, running_total, flags) X(U32, running_total, flagged) \
    X(U64, running_total, count)

#define CYCLET_WATCHES_LAYOUT(X) \
    X(WORD, watches, first) X(WORD, watch, next) X(WORD, watch, name) X(WORD, watch, histograms) \
    X(BOOL, watch, unchecked) \
    X(WORD, histogram, next) X(U16, histogram, event) X(U8, histogram, precision) \
    X(U8, histogram, used) X(PART, histogram, bins) \
    X(SIZE, bin, size) X(U64, bin, low) X(U64, bin, calls)

#define CYCLET_SAMPLES_LAYOUT(X) \
    X(SIZE, sampler, size) X(PART, sampler, event) X(WORD, sampler, hits) \
    X(U32, sampler, capacity) X(U32, sampler, period) X(U64, sampler, dropped) \
    X(SIZE, hit, size) X(WORD, hit, address) X(WORD, hit, node) X(U32, hit, count)

#define CYCLET_IMAGE_LAYOUT(X) X(PART, image, has_functions)

#define CYCLET_WORST_LAYOUT(X) \
    X(PART, extra, worst) X(U64, extra, misses) X(U64, worst_call, call) \
    X(U64, worst_call, elapsed) X(U64, worst_call, own) X(U64, worst_call, at)

#define CYCLET_DEADLINES_LAYOUT(X) \
    X(WORD, watch, deadline) X(U32, deadline, microseconds) X(WORD, deadlines, places) \
    X(WORD, timed_place, next) X(WORD, timed_place, node) X(WORD, timed_place, culprits) \
    X(U64, timed_place, worst_at) X(U64, timed_place, worst_hz) \
    X(WORD, culprit, next) X(WORD, culprit, who) X(U64, culprit, worst) X(U32, culprit, name_hash)

#define CYCLET_TIMELINE_LAYOUT(X) \
    X(U32, timeline, number) X(WORD, timeline, note_names) X(PART, timeline, rings) \
    X(WORD, note_name, next) X(TEXT, note_name, text) \
    X(FAR_SIZE, ring, size) X(WORD, ring, next) X(WORD, ring, entries) X(WORD, ring, caught_up) \
    X(WORD, ring, block_size) X(WORD, ring, block) X(U64, ring, events) X(PART, ring, blocks) \
    X(SIZE, trace_block, size) X(PART, trace_block, start) X(U64, trace_block, hz) \
    X(WORD, trace_block, used) X(U32, trace_block, number) \
    X(U64, trace_point, time) X(U64, trace_point, events) X(WORD, trace_point, entry) \
    X(SIZE, trace_entry, size) X(WORD, trace_entry, head) X(U32, trace_entry, time)

#define CYCLET_UNITS_LAYOUT(X) \
    X(WORD, units_list, first) X(WORD, units, next) X(TEXT, units, region) X(TEXT, units, unit) \
    X(U32, units, count) X(BOOL, units, mixed)

/* The initialiser of a descriptor. `owner` is CORE, TASKS and so on. */
#define CYCLET_LAYOUT(owner) { \
    CYCLET_LAYOUT_OF_##owner, \
    sizeof((const uint8_t[]){CYCLET_##owner##_LAYOUT(CYCLET_LAYOUT_ENTRY)}), \
    CYCLET_##owner##_LAYOUT(CYCLET_LAYOUT_ENTRY)}
/* clang-format on */

#define CYCLET_LAYOUT_NONE 255

/* These do not compile if a number does not fit its entry, or if a member has changed its width. */
#define CYCLET_LAYOUT_IF(sound, value) (uint8_t)((value) + 0 * sizeof(char[(sound) ? 1 : -1]))
#define CYCLET_LAYOUT_BYTE(value) CYCLET_LAYOUT_IF((value) < CYCLET_LAYOUT_NONE, value)
#define CYCLET_LAYOUT_FAR(value) (uint8_t)((value)&255), CYCLET_LAYOUT_BYTE((value) >> 8)
#define CYCLET_LAYOUT_WIDTH(type, member) sizeof(((type *)0)->member) /* NOLINT(*-sizeof-*) */
#define CYCLET_LAYOUT_MEMBER(type, member, width) \
    CYCLET_LAYOUT_IF(CYCLET_LAYOUT_WIDTH(type, member) == (width), CYCLET_LAYOUT_PART(type, member))

#define CYCLET_LAYOUT_ENTRY(kind, record, member) \
    CYCLET_LAYOUT_##kind(struct cyclet_##record, member),
#define CYCLET_LAYOUT_BOOL(type, member) CYCLET_LAYOUT_MEMBER(type, member, 1)
#define CYCLET_LAYOUT_U8(type, member) CYCLET_LAYOUT_MEMBER(type, member, 1)
#define CYCLET_LAYOUT_U16(type, member) CYCLET_LAYOUT_MEMBER(type, member, 2)
#define CYCLET_LAYOUT_U32(type, member) CYCLET_LAYOUT_MEMBER(type, member, 4)
#define CYCLET_LAYOUT_U64(type, member) CYCLET_LAYOUT_MEMBER(type, member, 8)
#define CYCLET_LAYOUT_TEXT(type, member) CYCLET_LAYOUT_MEMBER(type, member, sizeof(void *))
#define CYCLET_LAYOUT_WORD(type, member) CYCLET_LAYOUT_MEMBER(type, member, sizeof(void *))
#define CYCLET_LAYOUT_PART(type, member) CYCLET_LAYOUT_BYTE(offsetof(type, member))
#define CYCLET_LAYOUT_SIZE(type, member) CYCLET_LAYOUT_BYTE(sizeof(type))
#define CYCLET_LAYOUT_FAR_PART(type, member) CYCLET_LAYOUT_FAR(offsetof(type, member))
#define CYCLET_LAYOUT_FAR_SIZE(type, member) CYCLET_LAYOUT_FAR(sizeof(type))
#define CYCLET_LAYOUT_VALUE(type, member) CYCLET_LAYOUT_BYTE(CYCLET_LAYOUT_VALUE_##member)
#define CYCLET_LAYOUT_GONE(type, member) CYCLET_LAYOUT_NONE

#endif
