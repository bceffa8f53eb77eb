/* The kinds of entry in a timeline, which the library and the tool share.
 * docs/reference/dump-format.md says what each carries. Nothing here is for applications to use. */
#ifndef CYCLET_ENTRIES_H
#define CYCLET_ENTRIES_H

/* The first five are events. */
enum cyclet_entry_kind {
    CYCLET_ENTRY_BEGIN,    /* has a place */
    CYCLET_ENTRY_END,      /* has the first slot's count */
    CYCLET_ENTRY_LONG_END, /* has a place */
    CYCLET_ENTRY_SWITCH,   /* has a place */
    CYCLET_ENTRY_NOTE,     /* has a place */
    CYCLET_ENTRY_IN,       /* has a place */
    CYCLET_ENTRY_WAIT,     /* has the high bits of the time since the last entry */
    CYCLET_ENTRY_DATA      /* a number for the next event; it has no time */
};

#define CYCLET_ENTRY_KIND_BITS 3
#define CYCLET_ENTRY_KIND_MASK 7U
#define CYCLET_ENTRY_MOST_VALUE 0x1fffffffU

#define CYCLET_ENTRY_IS_EVENT(kind) ((kind) <= CYCLET_ENTRY_NOTE)
#define CYCLET_ENTRY_HAS_PLACE(kind) ((kind) <= CYCLET_ENTRY_IN && (kind) != CYCLET_ENTRY_END)

/* A long end's first number is its flags, this if it is recursive, and its pass from bit 32. */
#define CYCLET_ENTRY_RECURSIVE 0x40000000U

/* The `kind` of a place that is a note's name, beside those of enum cyclet_context_kind. */
#define CYCLET_PLACE_OF_NOTES 255U

#endif
