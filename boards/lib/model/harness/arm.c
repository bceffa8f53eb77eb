/* Follows an ARMv5TE program instruction by instruction.
 * Source: the ARMv5 Architecture Reference Manual. */
#include "arm.h"

#include "control.h"
#include "memory.h"
#include "semihosting.h"
#include "thumb.h"
#include "timing.h"

#include <elf.h>
#include <inttypes.h>

#define RAM_BYTES (128u << 20)
#define MAIN_ID_READ 0x0E100F10u
#define WAIT_FOR_INTERRUPT 0x0E070F90u
#define ANY_CONDITION_OR_REGISTER 0xF000F000u

enum {
    CPSR_MODE = 0x1F,
    CPSR_USER = 0x10,
    CPSR_SYSTEM = 0x1F,
    CPSR_T = BIT(5),
    CPSR_I = BIT(7),
    TRAP_SVC = 2,
    SEMIHOSTING_ARM = 0x123456,
    SEMIHOSTING_THUMB = 0xDFAB
};

/* The mode, state and mask bits; read again only after an instruction that can change them. */
static uint32_t cpsr;
static bool cpsr_stale = true;

/* A result waits until the emulator has run its own version of the instruction. */
static struct {
    int reg;
    uint32_t value;
} result;

static void coprocessor_15(uint32_t op, uint32_t pc)
{
    struct c15 reg = {op >> 21 & 7, op & 15, op >> 5 & 7};
    int data = arm_register(op >> 12 & 15);
    bool is_c15 = (op >> 16 & 15) == 15;

    if ((cpsr & CPSR_MODE) == CPSR_USER)
        machine_fail("CP15 is used in user mode");
    machine_settle();
    if ((op & ~ANY_CONDITION_OR_REGISTER) == WAIT_FOR_INTERRUPT) {
        machine_sleep();
        machine_jump(pc + 4);
    } else if ((op & ~ANY_CONDITION_OR_REGISTER) == MAIN_ID_READ || (is_c15 && op & BIT(20))) {
        result.value = is_c15 ? feroceon_read(reg) : feroceon_main_id();
        result.reg = data;
    } else if (is_c15) {
        machine.total[MODEL_UNIT_WRITES]++;
        feroceon_write(reg, machine_get(data));
    }
}

static bool writes_pc(uint32_t op)
{
    bool to_pc = (op >> 12 & 15) == ARM_PC;

    switch (op >> 25 & 7) {
    case 0: /* bx and blx; or data processing, but not a comparison, multiply or halfword access */
        return (op & 0x0FFFFFD0) == 0x012FFF10 ||
               (to_pc && (op >> 23 & 3) != 2 && (op & 0x90) != 0x90);
    case 1:
        return to_pc && (op >> 23 & 3) != 2;
    case 2:
    case 3: /* ldr, but not pld */
        return to_pc && op & BIT(20) && op >> 28 != 15;
    case 4: /* ldm */
        return op & BIT(20) && op & BIT(ARM_PC);
    default:
        return (op >> 25 & 7) == 5;
    }
}

static unsigned branch_kind(uint32_t op)
{
    uint32_t bare = op & 0x0FFFFFFF;

    if ((op >> 25 & 7) == 5)
        return BRANCH_RELATIVE | (op & BIT(23) ? BRANCH_BACKWARD : 0);
    /* bx lr, mov pc,lr, or a load from the stack */
    if (bare == 0x012FFF1E || bare == 0x01A0F00E || (op >> 26 & 3 && (op >> 16 & 15) == ARM_SP))
        return BRANCH_RETURN;
    return 0;
}

static void execute(uint32_t op, uint32_t pc)
{
    unsigned condition = op >> 28;

    if (writes_pc(op)) {
        timing_branch(branch_kind(op) | (condition < ARM_ALWAYS ? BRANCH_CONDITIONAL : 0),
                      arm_passes(condition));
        cpsr_stale = (op >> 25 & 7) != 5 || condition > ARM_ALWAYS;
    } else if ((op & 0x0DB0F000) == 0x0120F000) { /* msr */
        cpsr_stale = true;
    } else if ((op & 0x0F000F10) == 0x0E000F10 && arm_passes(condition)) { /* mcr, mrc */
        coprocessor_15(op, pc);
    }
}

static void on_instruction(uc_engine *uc, uint64_t address, uint32_t size, void *user)
{
    uint32_t pc = (uint32_t)address;

    (void)uc, (void)size, (void)user;
    if (result.reg) {
        machine_set(result.reg, result.value);
        result.reg = 0;
    }
    if (pc == CONTROL_RETURN) {
        timing_exception(MODEL_EXCEPTION_RETURNS);
        control_resume();
        cpsr_stale = true;
        return;
    }
    if (cpsr_stale) {
        cpsr = machine_get(UC_ARM_REG_CPSR);
        cpsr_stale = false;
        machine_set_masked(cpsr & CPSR_I);
    }
    if (machine_interrupted(pc))
        return;
    timing_instruction(pc);
    if (cpsr & CPSR_T)
        cpsr_stale = thumb_branch(thumb_fetch(pc), THUMB_PLAIN);
    else
        execute(memory_word(pc), pc);
}

static void on_trap(uc_engine *uc, uint32_t number, void *user)
{
    uint32_t op = cpsr & CPSR_T ? thumb_fetch(machine.pc) : memory_word(machine.pc);

    (void)uc, (void)user;
    if (number != TRAP_SVC || (op != SEMIHOSTING_THUMB && (op & 0xFFFFFF) != SEMIHOSTING_ARM))
        machine_fail("unexpected trap on instruction 0x%08" PRIx32, op);
    machine_set(UC_ARM_REG_R0,
                semihosting_call(machine_get(UC_ARM_REG_R0), machine_get(UC_ARM_REG_R1)));
}

static void run(const char *image)
{
    image_open(image, EM_ARM);
    if (machine.big_endian)
        machine_fail("big-endian Arm is not modelled");
    machine_open(UC_ARCH_ARM, UC_MODE_ARM, UC_CPU_ARM_926);
    memory_add_ram(0, RAM_BYTES);
    control_map();
    machine_run(image_load().entry, on_instruction, on_trap);
}

static void advance(void)
{
}

static uint32_t overflow_handler(void)
{
    if (!feroceon_overflowed())
        return 0;
    if (!control.handler[MODEL_OVERFLOW])
        machine_fail("a counter overflows with its interrupt enabled and no handler");
    return control.handler[MODEL_OVERFLOW];
}

static bool wakes(void)
{
    return control.pending || overflow_handler();
}

/* The handler runs masked and privileged, on the stack that it interrupts. */
static bool interrupt(uint32_t pc)
{
    if (cpsr & CPSR_I || !wakes())
        return false;
    uint32_t handler = overflow_handler();
    uint32_t state = machine_get(UC_ARM_REG_CPSR);

    control_save(cpsr & CPSR_T ? pc | 1 : pc, 0);
    if ((state & CPSR_MODE) == CPSR_USER)
        state |= CPSR_SYSTEM;
    machine_set(UC_ARM_REG_CPSR, state | CPSR_I);
    machine_set(UC_ARM_REG_SP, machine_get(UC_ARM_REG_SP) & ~7u);
    machine_set(UC_ARM_REG_LR, CONTROL_RETURN);
    machine_jump(handler ? handler : control_claim());
    timing_exception(MODEL_EXCEPTIONS);
    cpsr_stale = true;
    return true;
}

static uint64_t *no_timer(unsigned *bits)
{
    *bits = 0;
    return NULL;
}

const struct core arm_core = {
    run, advance, wakes, interrupt, no_timer, UC_ARM_REG_PC, UC_ARM_REG_SP, 0,
};
