/* Follows a MIPS program instruction by instruction.
 * Sources: "MIPS32 Architecture for Programmers", volume II; GNU as for the R5900's encodings. */
#include "mips.h"

#include "control.h"
#include "memory.h"
#include "semihosting.h"
#include "timing.h"

#include <elf.h>
#include <inttypes.h>
#include <stdlib.h>

#define KSEG0 0x80000000u
#define KSEG1_BIT BIT(29)
#define RAM_BYTES (128u << 20)

#define OPCODE(word) ((word) >> 26)
#define RS(word) ((word) >> 21 & 31)
#define RT(word) ((word) >> 16 & 31)
#define RD(word) ((word) >> 11 & 31)
#define FUNCTION(word) ((word) % 64)

enum opcode {
    SPECIAL = 0x00,
    REGIMM = 0x01,
    J = 0x02,
    JAL = 0x03,
    BEQ = 0x04,
    BNE = 0x05,
    BLEZ = 0x06,
    BGTZ = 0x07,
    COP0 = 0x10,
    COP1 = 0x11,
    LIKELY = 0x10, /* added to BEQ..BGTZ */
    SPECIAL2 = 0x1C,
    SPECIAL3 = 0x1F,
    LL = 0x30,
    SC = 0x38
};

enum function {
    SLL = 0x00,
    JR = 0x08,
    JALR = 0x09,
    SYSCALL = 0x0C,
    MULT = 0x18,
    MULTU = 0x19,
    RDHWR = 0x3B,
    SDBBP = 0x3F,
    ERET = 0x18,
    WAIT = 0x20,
    EE_EI = 0x38,
    EE_DI = 0x39
};

enum {
    MFC0 = 0x00,
    MTC0 = 0x04,
    MFMC0 = 0x0B,
    BC = 0x08,
    CO = 0x10,
    PERFORMANCE_REGISTER = 25,
    SYNC_P = 0x40F,
    V0 = 2,
    A0 = 4,
    A1 = 5,
    RA = 31
};

/* The emulator cannot skip an instruction in a delay slot, so it gets code in which the modelled
 * instructions are harmless, and this copy is what is decoded. */
static struct {
    uint32_t start, bytes;
    uint32_t *words;
} code;

static enum {
    NO_SLOT,
    IN_SLOT,
    ANNULLED_SLOT
} next_slot;

/* A result waits until the emulator has run its own version of the instruction. */
static struct {
    unsigned reg;
    uint32_t value;
} result;

/* The emulator does not show the FPU's condition, so such a branch is counted once it has landed.
 */
static struct {
    uint32_t word, fall_through;
} fpu_branch;

static const char *unsynchronised; /* the EE write that the next instruction must fence */

static bool is_ee(void)
{
    return machine.chip == MODEL_EE;
}

static uint32_t gpr(unsigned number)
{
    return number ? machine_get(UC_MIPS_REG_0 + (int)number) : 0;
}

static void give(unsigned reg, uint32_t value)
{
    result.reg = reg;
    result.value = value;
}

static bool is_multiply(uint32_t word)
{
    return OPCODE(word) == SPECIAL && (FUNCTION(word) == MULT || FUNCTION(word) == MULTU);
}

static uint32_t harmless(uint32_t word)
{
    if (OPCODE(word) == COP0 || (OPCODE(word) == SPECIAL3 && FUNCTION(word) == RDHWR) ||
        (OPCODE(word) == SPECIAL2 && FUNCTION(word) == SDBBP))
        return 0;
    /* The R5900's third operand would pick a DSP accumulator. */
    return is_ee() && is_multiply(word) ? word & ~(31u << 11) : word;
}

static void jump(unsigned kind, enum model_event event)
{
    machine.total[event] += event != MODEL_RETURNS;
    timing_branch(kind, true);
    next_slot = IN_SLOT;
}

static void branch(uint32_t word, bool always, bool taken, bool likely)
{
    unsigned kind = BRANCH_RELATIVE | (word & 0x8000 ? BRANCH_BACKWARD : 0);

    timing_branch(always ? kind : kind | BRANCH_CONDITIONAL, taken);
    next_slot = likely && !taken ? ANNULLED_SLOT : IN_SLOT;
}

static void compare_and_branch(uint32_t word)
{
    unsigned test = OPCODE(word) & ~(unsigned)LIKELY;
    uint32_t left = gpr(RS(word));
    bool holds = test <= BNE ? left == gpr(RT(word)) : (int32_t)left <= 0;

    branch(word, test == BEQ && RS(word) == RT(word), holds == (test == BEQ || test == BLEZ),
           OPCODE(word) & LIKELY);
}

/* Of rt, bit 0 turns "less than" into "at least", bit 1 is "likely" and bit 4 links. */
static void sign_branch(uint32_t word)
{
    bool at_least = RT(word) & 1;

    if (!(RT(word) & 0xC))
        branch(word, at_least && !RS(word), ((int32_t)gpr(RS(word)) >= 0) == at_least,
               RT(word) & 2);
}

static void begin_fpu_branch(uint32_t word, uint32_t pc)
{
    fpu_branch.word = word;
    fpu_branch.fall_through = pc + 8;
    next_slot = IN_SLOT;
}

static void end_fpu_branch(uint32_t pc)
{
    bool taken = pc != fpu_branch.fall_through, likely = RT(fpu_branch.word) & 2;

    if (likely && !taken)
        timing_annul();
    branch(fpu_branch.word, false, taken, likely);
    fpu_branch.word = 0;
}

static void special(uint32_t word, uint32_t pc, bool in_slot)
{
    if (FUNCTION(word) == SLL && !RD(word)) {
        machine.total[MODEL_NOPS]++;
    } else if (FUNCTION(word) == JR && RS(word) == RA) {
        jump(BRANCH_RETURN, MODEL_RETURNS);
    } else if (FUNCTION(word) == JR || FUNCTION(word) == JALR) {
        jump(0, FUNCTION(word) == JR ? MODEL_REGISTER_JUMPS : MODEL_REGISTER_CALLS);
    } else if (FUNCTION(word) == SYSCALL && !in_slot) {
        cp0_syscall(pc);
    } else if (is_multiply(word) && is_ee()) {
        give(RD(word), gpr(RS(word)) * gpr(RT(word)));
    }
}

static void coprocessor_0(uint32_t word)
{
    unsigned select = FUNCTION(word);

    cp0_require_access();
    if (RS(word) == MFC0) {
        give(RT(word), cp0_read(RD(word), select));
    } else if (RS(word) == MTC0) {
        cp0_write(RD(word), select, gpr(RT(word)));
        if (is_ee() && RD(word) == PERFORMANCE_REGISTER)
            unsynchronised = select & 1 ? "mtpc" : "mtps";
    } else if (RS(word) == MFMC0 && !is_ee()) {
        give(RT(word), cp0_enable_interrupts(word & BIT(5)));
    } else if (RS(word) == CO && is_ee() && (select == EE_EI || select == EE_DI)) {
        cp0_enable_interrupts(select == EE_EI);
    } else if (RS(word) == CO && select == ERET) {
        cp0_eret();
    } else if (RS(word) >= CO && select == WAIT && !is_ee()) {
        machine_sleep();
    } else {
        machine_fail("CP0 instruction 0x%08" PRIx32 " is absent or not modelled", word);
    }
}

/* These opcodes are missing from the R5900, or mean something else there. */
static void mips32_only(uint32_t word)
{
    if (is_ee())
        machine_fail("0x%08" PRIx32 " is not an R5900 instruction that the model runs", word);
    if (OPCODE(word) == SC)
        timing_ignore_reads();
    if (OPCODE(word) == SPECIAL3 && FUNCTION(word) == RDHWR)
        give(RT(word), cp0_hardware_register(RD(word)));
}

static void execute(uint32_t word, uint32_t pc, bool in_slot)
{
    switch (OPCODE(word)) {
    case SPECIAL:
        special(word, pc, in_slot);
        break;
    case REGIMM:
        sign_branch(word);
        break;
    case J:
    case JAL:
        jump(0, MODEL_JUMPS);
        break;
    case BEQ ... BGTZ:
    case BEQ + LIKELY... BGTZ + LIKELY:
        compare_and_branch(word);
        break;
    case COP0:
        coprocessor_0(word);
        break;
    case COP1:
        if (RS(word) == BC)
            begin_fpu_branch(word, pc);
        break;
    case SPECIAL2:
        if (FUNCTION(word) == SDBBP)
            give(V0, semihosting_call(gpr(A0), gpr(A1)));
        else
            mips32_only(word);
        break;
    case SPECIAL3:
    case LL:
    case SC:
        mips32_only(word);
        break;
    default:
        break;
    }
}

static void on_instruction(uc_engine *uc, uint64_t address, uint32_t size, void *user)
{
    uint32_t pc = (uint32_t)address;
    bool in_slot = next_slot == IN_SLOT;
    /* The emulator announces an annulled slot too, unless the branch can never be taken. */
    bool annulled = next_slot == ANNULLED_SLOT && pc == machine.pc + 4;

    (void)uc, (void)size, (void)user;
    if (result.reg) {
        machine_set(UC_MIPS_REG_0 + (int)result.reg, result.value);
        result.reg = 0;
    }
    if (fpu_branch.word && !in_slot)
        end_fpu_branch(pc);
    next_slot = NO_SLOT;
    if (annulled)
        return;
    if (pc == CONTROL_RETURN) {
        cp0_leave_named_handler();
        return;
    }
    uint32_t word =
        pc - code.start < code.bytes ? code.words[(pc - code.start) / 4] : memory_word(pc);
    if (unsynchronised && word != SYNC_P)
        machine_fail("%s is not followed by sync.p", unsynchronised);
    unsynchronised = NULL;
    if (!in_slot && machine_interrupted(pc))
        return;
    timing_instruction(pc);
    machine.total[MODEL_OUTSIDE_DELAY_SLOTS] += !in_slot;
    execute(word, pc, in_slot);
}

static void on_trap(uc_engine *uc, uint32_t number, void *user)
{
    (void)uc, (void)user;
    machine_fail("unexpected trap (the emulator's number %" PRIu32 ") on instruction 0x%08" PRIx32,
                 number, memory_word(machine.pc));
}

void mips_run(const char *image)
{
    image_open(image, EM_MIPS);
    machine_open(UC_ARCH_MIPS, UC_MODE_MIPS32 | (machine.big_endian ? UC_MODE_BIG_ENDIAN : 0),
                 UC_CPU_MIPS32_74KF);
    memory_set_mapping(KSEG1_BIT - 1, KSEG1_BIT);
    memory_add_ram(KSEG0, RAM_BYTES);
    control_map();

    struct image loaded = image_load();
    code.start = loaded.code_start;
    code.bytes = (loaded.code_end - loaded.code_start) & ~3u;
    code.words = malloc(code.bytes);
    if (!code.words)
        machine_fail("out of memory");
    for (uint32_t offset = 0; offset < code.bytes; offset += 4) {
        code.words[offset / 4] = memory_word(code.start + offset);
        memory_set_word(code.start + offset, harmless(code.words[offset / 4]));
    }
    cp0_reset();
    machine_run(loaded.entry, on_instruction, on_trap);
}
