/* The harness's side of model.h. */
#ifndef CONTROL_H
#define CONTROL_H

#include "machine.h"

/* Where a handler that the harness called returns to. */
#define CONTROL_RETURN (MODEL_CONTROL_PAGE + 0x1000)

struct control {
    uint32_t handler[MODEL_VECTORS]; /* 0 where the program named none */
    uint64_t pending;                /* a bit for each vector; Cortex-M keeps all of its own here */
};

#define VECTOR_BIT(vector) (UINT64_C(1) << (vector))

extern struct control control;

void control_map(void);
void control_advance(void);

/* The model_add() that is under way before the instruction at `pc`, or null. */
struct addition *control_addition_at(uint32_t pc);
/* Adds as much as needs no one's attention. True when that completes it. */
bool control_add_some(struct addition *addition);

/* For cores whose hardware saves no registers, the harness plays the first-level handler. */

/* Claims an injected or periodic interrupt and gives its handler, or 0. */
uint32_t control_claim(void);
/* Saves the registers. The caller then jumps to the handler, with CONTROL_RETURN as its link. */
void control_save(uint32_t resume, uint32_t note);
/* Restores them, resumes, and gives back the note. */
uint32_t control_resume(void);

/* In chips.c. Fails the run if there is no such chip on this board. */
void chip_select(uint32_t chip, uint32_t counters, uint32_t quirks);
/* The chip of that name, and how many counters it usually has. */
enum model_chip chip_named(const char *name, uint32_t *counters);
uint32_t chip_quirk_named(const char *name);

#endif
