/* Setting up the DWT, and telling when its 8-bit counters are right. Others use the DWT too, so
 * bits are only ever set, and no count is written. Register facts: CMSIS 6, core_cm7.h. */
#include <cyclet/port.h>

CYCLET_NO_FLOATS_BEGIN

#if CYCLET_CORTEX_M_DWT

#define DEMCR CYCLET_REGISTER(0xe000edfcU)
#define DEMCR_TRCENA (UINT32_C(1) << 24)
#define LAR CYCLET_REGISTER(0xe0001fb0U)
#define LSR CYCLET_REGISTER(0xe0001fb4U)
#define LSR_LOCKED 3U /* there is a lock, and it is shut */
#define KEY 0xc5acce55U
#define CYCCNTENA 1U
#define PROFILING (UINT32_C(0x1f) << 17)
#define CYCEVTENA (UINT32_C(1) << 22)
#define NOPRFCNT (UINT32_C(1) << 24)
#define NOCYCCNT (UINT32_C(1) << 25)

#define FIRST_BYTE 2
#define FOLDCNT 6

static bool moves(void)
{
    uint32_t first = CYCLET_DWT_CYCCNT;

    for (unsigned tries = 0; tries < 8; tries++)
        if (CYCLET_DWT_CYCCNT != first)
            return true;
    return false;
}

uint32_t cyclet_dwt_open(void)
{
    /* A debugger may have done any one of these steps, so none stands for the others. */
    DEMCR |= DEMCR_TRCENA;
    cyclet_synchronize();
    if ((LSR & LSR_LOCKED) == LSR_LOCKED)
        LAR = KEY;

    uint32_t control = CYCLET_DWT_CTRL;
    if (!(control & (NOCYCCNT | CYCCNTENA)))
        CYCLET_DWT_CTRL = control | CYCCNTENA;
    /* A DWT that reads as zeroes claims to have every counter. */
    if ((control & NOCYCCNT) || !moves())
        return 0;
    return CYCLET_DWT_CYCLES | (control & NOPRFCNT ? 0 : CYCLET_DWT_BYTES);
}

bool cyclet_dwt_profiling(void)
{
    return CYCLET_DWT_CTRL & (PROFILING | CYCEVTENA);
}

/* Each 8-bit counter is vouched for by the rest, so they all run. */
void cyclet_dwt_start(uint32_t set)
{
    if ((set & CYCLET_DWT_BYTES) && (CYCLET_DWT_CTRL & PROFILING) != PROFILING)
        CYCLET_DWT_CTRL |= PROFILING;
}

uint32_t cyclet_dwt_review(uint64_t *count)
{
    if (moves())
        return 0;
    if (!(DEMCR & DEMCR_TRCENA)) /* then what was read is not a count */
        *count = 0;
    return CYCLET_FLAG_STOPPED;
}

CYCLET_INLINE void read_bytes(uint32_t values[])
{
    values[2] = CYCLET_DWT_COUNTER(2);
    values[3] = CYCLET_DWT_COUNTER(3);
    values[4] = CYCLET_DWT_COUNTER(4);
    values[5] = CYCLET_DWT_COUNTER(5);
    values[FOLDCNT] = CYCLET_DWT_COUNTER(FOLDCNT);
}

CYCLET_INLINE uint32_t instructions_of(uint32_t cycles, const uint32_t values[])
{
    return cycles - values[2] - values[3] - values[4] - values[5] + values[FOLDCNT];
}

uint32_t cyclet_dwt_instructions(void)
{
    uint32_t values[FOLDCNT + 1];

    read_bytes(values);
    return instructions_of(CYCLET_DWT_CYCCNT, values);
}

void cyclet_dwt_read_last(struct cyclet_dwt *dwt, struct cyclet_reading readings[])
{
    uint32_t values[CYCLET_DWT_INSTRUCTIONS + 1];

    dwt->cycles = CYCLET_DWT_CYCCNT;
    read_bytes(values);
    values[CYCLET_DWT_INSTRUCTIONS] = instructions_of(dwt->cycles, values);
    for (unsigned i = FIRST_BYTE; i <= CYCLET_DWT_INSTRUCTIONS; i++)
        readings[i].last = cyclet_widen(readings[i].first, values[i], UINT8_MAX);
}

/* A counter that has wrapped hides 256 cycles. So none has, if fewer than that are left of the
 * cycles around the two reads once those that the counters show are taken away. */
uint32_t cyclet_dwt_read_first(const struct cyclet_dwt *dwt, struct cyclet_reading readings[])
{
    uint32_t values[CYCLET_DWT_INSTRUCTIONS + 1];

    read_bytes(values);

    uint32_t cycles = CYCLET_DWT_CYCCNT;
    uint32_t spare = cycles - dwt->cycles;
    values[CYCLET_DWT_INSTRUCTIONS] = instructions_of(cycles, values);
    for (unsigned i = FIRST_BYTE; i <= CYCLET_DWT_INSTRUCTIONS; i++) {
        readings[i].first = cyclet_widen(readings[i].last, values[i], UINT8_MAX);
        spare -= i < FOLDCNT ? readings[i].first - readings[i].last : 0;
    }
    if (spare > UINT8_MAX || !moves())
        return CYCLET_DWT_BYTES;
    return spare + readings[FOLDCNT].first - readings[FOLDCNT].last > UINT8_MAX
               ? 1U << CYCLET_DWT_INSTRUCTIONS
               : 0;
}

#endif

CYCLET_NO_FLOATS_END
