#include "thumb.h"

#include "memory.h"
#include "timing.h"

enum {
    NOT_A_BRANCH = 0x100
};

int arm_register(unsigned number)
{
    static const int last[] = {UC_ARM_REG_SP, UC_ARM_REG_LR, UC_ARM_REG_PC};

    return number < ARM_SP ? UC_ARM_REG_R0 + (int)number : last[number - ARM_SP];
}

bool arm_passes(unsigned condition)
{
    if (condition >= ARM_ALWAYS)
        return true;
    uint32_t flags = machine_get(UC_ARM_REG_APSR);
    bool n = flags & BIT(31), z = flags & BIT(30), c = flags & BIT(29), v = flags & BIT(28);
    const bool holds[] = {z, c, n, v, c && !z, n == v, n == v && !z};

    return holds[condition / 2] != (condition % 2);
}

static uint32_t halfword(uint32_t address)
{
    const uint8_t *bytes = memory_at(address, 2);

    return (uint32_t)bytes[1] << 8 | bytes[0];
}

uint32_t thumb_fetch(uint32_t pc)
{
    uint32_t first = halfword(pc);

    return first >= 0xE800 ? first << 16 | halfword(pc + 2) : first;
}

static unsigned relative(bool backward)
{
    return BRANCH_RELATIVE | (backward ? BRANCH_BACKWARD : 0);
}

static unsigned narrow_branch(uint32_t op, bool *taken)
{
    if (op >= 0xD000 && op < 0xDE00) { /* b<cond> */
        *taken = arm_passes(op >> 8 & 15);
        return relative(op & BIT(7)) | BRANCH_CONDITIONAL;
    }
    if (op >= 0xE000) /* b */
        return relative(op & BIT(10));
    if ((op & 0xF500) == 0xB100) { /* cbz, cbnz */
        *taken = (machine_get(arm_register(op & 7)) != 0) == ((op & BIT(11)) != 0);
        return relative(false) | BRANCH_CONDITIONAL;
    }
    if (op == 0x4770 || op == 0x46F7 || (op & 0xFF00) == 0xBD00) /* bx lr, mov pc,lr, pop {pc} */
        return BRANCH_RETURN;
    if ((op & 0xFF00) == 0x4700 || (op & 0xFD87) == 0x4487) /* bx, blx, add pc, mov pc */
        return 0;
    return NOT_A_BRANCH;
}

static unsigned wide_branch(uint32_t op, bool *taken)
{
    if ((op & 0xF8008000) == 0xF0008000) {
        unsigned condition = op >> 22 & 15;
        if (op & 0x5000) /* b, bl, blx */
            return relative(op & BIT(26));
        if (condition >= ARM_ALWAYS)
            return NOT_A_BRANCH;
        *taken = arm_passes(condition);
        return relative(op & BIT(26)) | BRANCH_CONDITIONAL;
    }
    if ((op & 0xFFD08000) == 0xE8908000 || (op & 0xFFD08000) == 0xE9108000 || /* ldm {pc} */
        (op & 0xFF70F000) == 0xF850F000)                                      /* ldr pc */
        return (op >> 16 & 15) == ARM_SP ? BRANCH_RETURN : 0;
    return (op & 0xFFF0FFE0) == 0xE8D0F000 ? 0 : NOT_A_BRANCH; /* tbb, tbh */
}

bool thumb_branch(uint32_t instruction, enum thumb_predicate predicate)
{
    bool taken = predicate != THUMB_SKIPPED;
    unsigned kind =
        (thumb_size(instruction) == 2 ? narrow_branch : wide_branch)(instruction, &taken);

    if (kind == NOT_A_BRANCH)
        return false;
    timing_branch(predicate == THUMB_PLAIN ? kind : kind | BRANCH_CONDITIONAL, taken);
    return true;
}
