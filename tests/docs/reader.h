/* What the fragments in the docs take from the reader's own program. Nothing of cyclet's belongs
 * here: that must come from its headers. */
#ifndef READER_H
#define READER_H

#include "device.h"

#include <stddef.h>
#include <stdint.h>

/* In C, a fragment may declare these again. */
static uint64_t memory[1024];
static char scratch[64 * 1024];

#define GIT_COMMIT "0123abc"
void uart_write(void *user, const char *text, size_t length);
void work(void);
void touch_new_pages(void);
void drain_fifo(void);
void timer_set(uint32_t period);

/* A scheduler's. */
struct task {
    const char *name;
};
extern struct task *task, *next;
void taskYIELD(void);

/* What a trap routine has saved. */
extern uintptr_t cause, epc, elr, mcause, mepc;

#endif
