/* Follows a Cortex-M program instruction by instruction.
 * Source: the Armv7-M and Armv8-M Architecture Reference Manuals. */
#include "cortex_m.h"

#include "control.h"
#include "memory.h"
#include "semihosting.h"
#include "thumb.h"
#include "timing.h"

#include <elf.h>
#include <inttypes.h>

#define CODE_BYTES (16u << 20)
#define RAM_BASE 0x20000000u
#define RAM_BYTES (128u << 20)

enum {
    TRAP_SVC = 2,
    TRAP_EXCEPTION_RETURN = 8,
    SEMIHOSTING = 0xBEAB,
    PRIMASK = 16,
    FAULTMASK = 19
};

/* What is left of an IT block. The emulator says nothing of the instructions that it skips. */
static struct {
    unsigned left;
    uint32_t next;
} block;

/* A result waits until the emulator has run its own version of the instruction. */
static struct {
    int reg;
    uint32_t value;
} result;

static void give(int reg, uint32_t value)
{
    result.reg = reg;
    result.value = value;
}

static void count_skipped(uint32_t pc)
{
    for (; block.left && block.next != pc; block.left--) {
        uint32_t op = thumb_fetch(block.next);
        timing_instruction(block.next);
        thumb_branch(op, THUMB_SKIPPED);
        block.next += thumb_size(op);
    }
}

static void skip(uint32_t pc, uint32_t op, enum thumb_predicate predicate)
{
    if (predicate != THUMB_PLAIN)
        machine_fail("instruction 0x%" PRIx32 " is not modelled inside an IT block", op);
    machine_jump(pc + thumb_size(op));
}

static void execute(uint32_t op, uint32_t pc, enum thumb_predicate predicate)
{
    if (op >> 8 == 0xBF && op & 15) { /* it */
        block.left = 4 - (unsigned)__builtin_ctz(op);
        block.next = pc + 2;
        if (machine.chip == MODEL_M7)
            timing_fold();
    } else if (op == 0xBF30 || op == 0xF3AF8003) { /* wfi */
        machine_sleep();
        skip(pc, op, predicate);
    } else if (op == 0xBF10 || op == 0xBF20 || op == 0xF3AF8001 || op == 0xF3AF8002) {
        skip(pc, op, predicate); /* yield and wfe, which may end at once */
    } else if (op == SEMIHOSTING) {
        machine_set(UC_ARM_REG_R0,
                    semihosting_call(machine_get(UC_ARM_REG_R0), machine_get(UC_ARM_REG_R1)));
        skip(pc, op, predicate);
    } else if ((op & ~0x13u) == 0xB660) { /* cps */
        if (op & BIT(1))
            special_write(PRIMASK, op >> 4 & 1);
        if (op & BIT(0))
            special_write(FAULTMASK, op >> 4 & 1);
    } else if ((op & 0xFFFFF000) == 0xF3EF8000) { /* mrs */
        give(arm_register(op >> 8 & 15), special_read(op & 0xFF));
    } else if ((op & 0xFFF0F300) == 0xF3808000) { /* msr */
        give(UC_ARM_REG_SP, special_write(op & 0xFF, machine_get(arm_register(op >> 16 & 15))));
    } else if (op >> 20 == 0xE84 || (op & 0xFFF000C0) == 0xE8C00040 ||
               (op & 0xFFF000C0) == 0xE8C000C0) { /* strex, stlex */
        timing_ignore_reads();
    } else if ((op & 0xFFF0000D) == 0xEA50000D) {
        machine_fail("the emulator would get this Armv8.1-M long shift wrong");
    }
}

static void on_instruction(uc_engine *uc, uint64_t address, uint32_t size, void *user)
{
    uint32_t pc = (uint32_t)address;
    enum thumb_predicate predicate = THUMB_PLAIN;

    (void)uc, (void)user;
    if (result.reg) {
        machine_set(result.reg, result.value);
        result.reg = 0;
    }
    count_skipped(pc);
    if (block.left) {
        predicate = THUMB_PASSED;
        block.left--;
        block.next += size;
    } else if (machine_interrupted(pc)) {
        return;
    }
    uint32_t op = thumb_fetch(pc);
    timing_instruction(pc);
    if (!thumb_branch(op, predicate))
        execute(op, pc, predicate);
}

static void on_trap(uc_engine *uc, uint32_t number, void *user)
{
    (void)uc, (void)user;
    if (number == TRAP_SVC)
        exception_supervisor_call();
    else if (number == TRAP_EXCEPTION_RETURN)
        exception_return(machine_get(UC_ARM_REG_PC) | 1);
    else
        machine_fail("unexpected trap on instruction 0x%" PRIx32, thumb_fetch(machine.pc));
}

static void run(const char *image)
{
    image_open(image, EM_ARM);
    if (machine.big_endian)
        machine_fail("big-endian Arm is not modelled");
    /* The emulator's newest M-profile core also runs all of the M7's integer instructions. */
    machine_open(UC_ARCH_ARM, UC_MODE_THUMB, UC_CPU_ARM_CORTEX_M33);
    memory_add_ram(0, CODE_BYTES);
    memory_add_ram(RAM_BASE, RAM_BYTES);
    control_map();
    system_map();
    exceptions.vector_table = image_load().code_start;
    machine_set(UC_ARM_REG_SP, memory_word(exceptions.vector_table));
    machine_run(memory_word(exceptions.vector_table + 4), on_instruction, on_trap);
}

const struct core cortex_m_core = {
    run,           systick_advance, exception_wakes, exception_take,
    systick_value, UC_ARM_REG_PC,   UC_ARM_REG_SP,   1,
};
