/* Turns what a program does into events and cycles. The rules are the same for every chip. */
#ifndef TIMING_H
#define TIMING_H

#include "machine.h"

enum branch {
    BRANCH_CONDITIONAL = 1,
    BRANCH_BACKWARD = 2,
    BRANCH_RELATIVE = 4,
    BRANCH_RETURN = 8
};

/* Counts the instruction at `pc`, before it runs. */
void timing_instruction(uint32_t pc);
/* Takes back the instruction just counted, which did not run after all. */
void timing_annul(void);
/* Takes back the cycle of the instruction just counted. */
void timing_fold(void);
/* The emulator reads memory to carry out a conditional store; that is no load. */
void timing_ignore_reads(void);
/* `kind` is a sum of enum branch. */
void timing_branch(unsigned kind, bool taken);
void timing_stall(enum model_event cause, uint64_t cycles);
/* Counts MODEL_EXCEPTIONS or MODEL_EXCEPTION_RETURNS. */
void timing_exception(enum model_event which);
/* The emulator's hook for data accesses. */
void timing_access(uc_engine *uc, uc_mem_type type, uint64_t address, int size, int64_t value,
                   void *user);

#endif
