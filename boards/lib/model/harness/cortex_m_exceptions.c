/* Priorities, masks, the two stacks, and exception entry and return.
 * Source: the Armv7-M Architecture Reference Manual, "System Level Programmers' Model". */
#include "control.h"
#include "cortex_m.h"
#include "memory.h"
#include "timing.h"

#include <inttypes.h>

enum sysm {
    LAST_PSR = 7,
    MSP = 8,
    PSP = 9,
    MSPLIM = 10,
    PSPLIM = 11,
    PRIMASK = 16,
    BASEPRI = 17,
    BASEPRI_MAX = 18,
    FAULTMASK = 19,
    CONTROL = 20
};

enum {
    CONTROL_UNPRIVILEGED = BIT(0),
    CONTROL_PROCESS_STACK = BIT(1),
    XPSR_NUMBER = 0x1FF,
    XPSR_PADDED = BIT(9),
    XPSR_THUMB = BIT(24),
    FRAME_PC = 24,
    FRAME_XPSR = 28,
    FRAME_BYTES = 32,
    THREAD_PRIORITY = 256,
    GROUP_BITS = 0xFE /* as PRIGROUP leaves them after reset */
};

#define XPSR_FLAGS 0xF80F0000u
#define TO_HANDLER 0xFFFFFFF1u
#define TO_THREAD 0xFFFFFFF9u
#define TO_PROCESS 0xFFFFFFFDu

/* The system exceptions cannot be disabled, and the model's own lines start enabled. */
struct exceptions exceptions = {
    .enabled =
        0xFFFF | VECTOR_BIT(MODEL_POLL) | VECTOR_BIT(MODEL_INJECTED) | VECTOR_BIT(MODEL_PERIODIC),
};

/* By SYSm. The entry of the stack in use is stale: the emulator's SP has it. */
static uint32_t special[CONTROL + 1];

static const int stacked[] = {UC_ARM_REG_R0, UC_ARM_REG_R1,  UC_ARM_REG_R2,
                              UC_ARM_REG_R3, UC_ARM_REG_R12, UC_ARM_REG_LR};

static enum sysm stack_in_use(void)
{
    return special[CONTROL] & CONTROL_PROCESS_STACK ? PSP : MSP;
}

bool exception_privileged(void)
{
    return exceptions.current || !(special[CONTROL] & CONTROL_UNPRIVILEGED);
}

static int priority_of(unsigned number)
{
    return number == EXCEPTION_NMI ? -2 : exceptions.priority[number];
}

static int group_of(unsigned number)
{
    return number == EXCEPTION_NMI ? -2 : exceptions.priority[number] & GROUP_BITS;
}

static int lesser(int a, int b)
{
    return a < b ? a : b;
}

static bool preempts(unsigned number, bool primask)
{
    int running = special[FAULTMASK] ? -1 : primask ? 0 : THREAD_PRIORITY;

    if (special[BASEPRI])
        running = lesser(running, (int)(special[BASEPRI] & GROUP_BITS));
    for (uint64_t rest = exceptions.active; rest; rest &= rest - 1)
        running = lesser(running, group_of((unsigned)__builtin_ctzll(rest)));
    return number && group_of(number) < running;
}

unsigned exception_next(void)
{
    unsigned best = 0;

    for (uint64_t rest = control.pending & exceptions.enabled; rest; rest &= rest - 1) {
        unsigned number = (unsigned)__builtin_ctzll(rest);
        if (!best || priority_of(number) < priority_of(best))
            best = number;
    }
    return best;
}

/* PRIMASK does not keep a core asleep. */
bool exception_wakes(void)
{
    return preempts(exception_next(), false);
}

static uint32_t flags(void)
{
    return machine_get(UC_ARM_REG_XPSR) & XPSR_FLAGS;
}

static void push_frame(uint32_t pc)
{
    uint32_t sp = machine_get(UC_ARM_REG_SP);
    uint32_t frame = (sp - FRAME_BYTES) & ~7u;

    for (uint32_t i = 0; i < LENGTH(stacked); i++)
        memory_set_word(frame + 4 * i, machine_get(stacked[i]));
    memory_set_word(frame + FRAME_PC, pc);
    memory_set_word(frame + FRAME_XPSR,
                    flags() | XPSR_THUMB | (sp & 4 ? XPSR_PADDED : 0) | exceptions.current);
    special[stack_in_use()] = frame;
}

bool exception_take(uint32_t pc)
{
    unsigned number = exception_next();

    if (!preempts(number, special[PRIMASK]))
        return false;
    uint32_t handler = control.handler[number];
    if (!handler)
        handler = memory_word(exceptions.vector_table + 4 * number);
    if (!(handler & 1))
        machine_fail("exception %u has no handler", number);

    push_frame(pc);
    uint32_t thread_code = stack_in_use() == PSP ? TO_PROCESS : TO_THREAD;
    machine_set(UC_ARM_REG_LR, exceptions.current ? TO_HANDLER : thread_code);
    special[CONTROL] &= ~(uint32_t)CONTROL_PROCESS_STACK;
    machine_set(UC_ARM_REG_SP, special[MSP]);
    control.pending &= ~VECTOR_BIT(number);
    exceptions.active |= VECTOR_BIT(number);
    exceptions.current = number;
    timing_exception(MODEL_EXCEPTIONS);
    machine_jump(handler);
    return true;
}

void exception_supervisor_call(void)
{
    if (!preempts(MODEL_SVC, special[PRIMASK]))
        machine_fail("svc is masked, which is a HardFault");
    control.pending |= VECTOR_BIT(MODEL_SVC);
    machine_changed();
}

static void note_masks(void)
{
    machine_set_masked(special[PRIMASK] || special[BASEPRI] || special[FAULTMASK]);
    machine_changed();
}

void exception_return(uint32_t code)
{
    if (!exceptions.current || (code != TO_HANDLER && code != TO_THREAD && code != TO_PROCESS))
        machine_fail("0x%08" PRIx32 " is not a valid exception return here", code);
    exceptions.active &= ~VECTOR_BIT(exceptions.current);
    if (exceptions.current != EXCEPTION_NMI)
        special[FAULTMASK] = 0;
    special[MSP] = machine_get(UC_ARM_REG_SP);
    if (code == TO_PROCESS)
        special[CONTROL] |= CONTROL_PROCESS_STACK;

    uint32_t frame = special[stack_in_use()];
    uint32_t xpsr = memory_word(frame + FRAME_XPSR);
    exceptions.current = xpsr & XPSR_NUMBER;
    if (exceptions.current >= MODEL_VECTORS || (code == TO_HANDLER) != (exceptions.current != 0))
        machine_fail("the exception frame at 0x%08" PRIx32 " is damaged", frame);
    for (uint32_t i = 0; i < LENGTH(stacked); i++)
        machine_set(stacked[i], memory_word(frame + 4 * i));
    machine_set(UC_ARM_REG_SP, frame + FRAME_BYTES + (xpsr & XPSR_PADDED ? 4 : 0));
    machine_set(UC_ARM_REG_XPSR_NZCVQG, xpsr & XPSR_FLAGS);
    timing_exception(MODEL_EXCEPTION_RETURNS);
    note_masks();
    machine_jump(memory_word(frame + FRAME_PC));
}

static void check_special(unsigned sysm)
{
    if (sysm > CONTROL || (sysm > PSPLIM && sysm < PRIMASK))
        machine_fail("special register 0x%02x is not modelled", sysm);
}

uint32_t special_read(unsigned sysm)
{
    check_special(sysm);
    if (sysm <= LAST_PSR) /* bit 0 adds IPSR, and bit 2 leaves APSR out */
        return (sysm & 1 ? exceptions.current : 0) | (sysm & 4 ? 0 : flags());
    if (sysm != CONTROL && !exception_privileged())
        return 0;
    if (sysm == stack_in_use())
        return machine_get(UC_ARM_REG_SP);
    return special[sysm == BASEPRI_MAX ? BASEPRI : sysm];
}

uint32_t special_write(unsigned sysm, uint32_t value)
{
    check_special(sysm);
    special[stack_in_use()] = machine_get(UC_ARM_REG_SP);
    if (sysm <= LAST_PSR || !exception_privileged())
        return special[stack_in_use()];
    if (sysm == PRIMASK || sysm == FAULTMASK) {
        special[sysm] = value & 1;
    } else if (sysm == BASEPRI || sysm == BASEPRI_MAX) {
        value &= 0xFF;
        if (sysm == BASEPRI || (value && (!special[BASEPRI] || value < special[BASEPRI])))
            special[BASEPRI] = value;
    } else if (sysm == CONTROL) {
        special[sysm] = value & (CONTROL_UNPRIVILEGED |
                                 (exceptions.current ? 0 : (uint32_t)CONTROL_PROCESS_STACK));
    } else {
        special[sysm] = value & ~3u;
    }
    note_masks();
    return special[stack_in_use()];
}
