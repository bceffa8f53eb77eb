/* Setting up the DWT, and telling when its 8-bit counters are right. Others use the DWT too, so
 * bits are only ever set, and no count is written. Register facts: CMSIS 6, core_cm7.h. */
#include <cyclet/port.h>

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

CYCLET_INLINE void read_bytes(uint32_t readings[])
{
    readings[2] = CYCLET_DWT_COUNTER(2);
    readings[3] = CYCLET_DWT_COUNTER(3);
    readings[4] = CYCLET_DWT_COUNTER(4);
    readings[5] = CYCLET_DWT_COUNTER(5);
    readings[FOLDCNT] = CYCLET_DWT_COUNTER(FOLDCNT);
}

CYCLET_INLINE uint32_t instructions_of(uint32_t cycles, const uint32_t readings[])
{
    return cycles - readings[2] - readings[3] - readings[4] - readings[5] + readings[FOLDCNT];
}

uint32_t cyclet_dwt_instructions(void)
{
    uint32_t readings[FOLDCNT + 1];

    read_bytes(readings);
    return instructions_of(CYCLET_DWT_CYCCNT, readings);
}

void cyclet_dwt_read_last(struct cyclet_dwt *dwt, uint32_t mark[])
{
    dwt->cycles = CYCLET_DWT_CYCCNT;
    read_bytes(mark);
    mark[CYCLET_DWT_INSTRUCTIONS] = instructions_of(dwt->cycles, mark);
    dwt->lost[0] = (uint8_t)mark[2];
    dwt->lost[1] = (uint8_t)mark[3];
    dwt->lost[2] = (uint8_t)mark[4];
    dwt->lost[3] = (uint8_t)mark[5];
    dwt->folded = (uint8_t)mark[FOLDCNT];
}

/* A counter that has wrapped hides 256 cycles. So none has, if fewer than that are left of the
 * cycles around the two reads once those that the counters show are taken away. */
uint32_t cyclet_dwt_read_first(struct cyclet_dwt *dwt, uint32_t now[])
{
    read_bytes(now);

    uint32_t cycles = CYCLET_DWT_CYCCNT;
    uint32_t spare = cycles - dwt->cycles;
    uint32_t folded = (uint8_t)(now[FOLDCNT] - dwt->folded);

    now[CYCLET_DWT_INSTRUCTIONS] = instructions_of(cycles, now);
    for (unsigned i = 0; i < sizeof dwt->lost; i++) {
        spare -= (uint8_t)(now[FIRST_BYTE + i] - dwt->lost[i]);
        dwt->lost[i] = (uint8_t)now[FIRST_BYTE + i];
    }
    dwt->folded = (uint8_t)now[FOLDCNT];
    dwt->cycles = cycles;
    if (spare > UINT8_MAX || !moves())
        return CYCLET_DWT_BYTES;
    return spare + folded > UINT8_MAX ? 1U << CYCLET_DWT_INSTRUCTIONS : 0;
}

#endif
