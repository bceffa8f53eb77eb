/* The two files that pass between `cyclet run` and its QEMU plugin. The tool holds the plugin
 * inside itself, so both always come from one build. */
#ifndef TOOL_EXCHANGE_H
#define TOOL_EXCHANGE_H

#include <stdbool.h>
#include <stdint.h>

/* The descriptors that QEMU inherits. */
enum {
    PLUGIN_FD = 3,
    JOB_FD,
    OUTCOME_FD
};

#define NOWHERE UINT64_MAX /* no address, or no node */

enum isa {
    ISA_THUMB,
    ISA_RV32,
    ISA_RV64,
    ISA_A64
};

/* The job: this, then the functions in rising order, then the handlers' addresses. */
struct job {
    uint64_t limit; /* of instructions */
    uint32_t isa, functions, handlers;
};

struct job_function {
    uint64_t start, end;
    bool stops; /* the run ends when it is called */
};

enum ending {
    ENDING_NOT_BEGUN,   /* the plugin was not loaded, or QEMU was killed */
    ENDING_QEMU_EXITED, /* on a signal, or since a device powered the machine off */
    ENDING_SEMIHOSTING,
    ENDING_FUNCTION,
    ENDING_LIMIT,
    ENDING_STUCK_IN_HANDLER,
    ENDING_EXCEPTION_STORM,
    ENDING_NO_PROGRESS,
    ENDING_RESET,
    ENDING_QEMU_ABORTED,
    ENDING_SECOND_CORE
};

/* The outcome: this, then the nodes, each after its parent, then the addresses in any order. */
struct outcome {
    uint64_t instructions;
    uint64_t at;          /* the last instruction */
    uint64_t interrupted; /* if that is in a handler, the last one before the exception */
    uint64_t caller;      /* if that one is in no function, the call that led to it */
    uint32_t ending, nodes, addresses;
};

enum node_note {
    NOTE_UNFINISHED = 1, /* a call was under way when the run or its task ended */
    NOTE_GUESSED = 2,    /* control arrived or left in a way that could not be followed */
    NOTE_TOO_DEEP = 4,   /* calls inside it were not recorded */
};

/* One place in a call tree. A root has no figures, and stands for a task or for handlers. */
struct outcome_node {
    uint64_t function; /* its address; for a root, where the task began, or NOWHERE for handlers */
    uint64_t parent;   /* an index, or NOWHERE for a root. Node 0 is the root of the main code */
    uint64_t calls;
    uint64_t outermost; /* the calls that were not inside another of the same function */
    uint64_t whole;     /* those of them that ran to their end */
    uint64_t total, self, min, max, last;
    uint64_t ended_at; /* orders `last` between nodes */
    uint32_t notes;
};

struct outcome_address {
    uint64_t address, count;
};

#endif
