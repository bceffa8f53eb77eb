/* Sources: the encoding tables of the Armv8-M and Armv8-A Architecture Reference Manuals, and of
 * the RISC-V Instruction Set Manual. */
#include "plugin/isa.h"

#define THUMB_SP 13
#define THUMB_LR 14
#define THUMB_PC 15
#define THUMB_WITNESS 11
#define RISCV_RA 1
#define RISCV_WITNESS 27 /* s11 */
#define A64_WITNESS 28

static uint32_t field(uint32_t bits, unsigned high, unsigned low)
{
    return bits >> low & ((2U << (high - low)) - 1);
}

static uint64_t signed_of(uint32_t value, unsigned width)
{
    uint64_t sign = 1ULL << (width - 1);

    return (value ^ sign) - sign;
}

static void go(struct instruction *in, enum transfer transfer, uint64_t offset)
{
    in->transfer = transfer;
    in->target = in->address + offset;
}

static void note_witness(struct instruction *in, bool used, bool load)
{
    if (used)
        in->witness = load ? WITNESS_LOADED : WITNESS_STORED;
}

static void decode_thumb16(struct instruction *in, uint32_t op)
{
    if ((op & 0xf000) == 0xd000 && field(op, 11, 8) < 14) /* B<c> */
        go(in, TRANSFER_BRANCH, 4 + signed_of(field(op, 7, 0) << 1, 9));
    else if ((op & 0xf500) == 0xb100) /* CBZ, CBNZ */
        go(in, TRANSFER_BRANCH, 4 + (field(op, 9, 9) << 6 | field(op, 7, 3) << 1));
    else if ((op & 0xf800) == 0xe000) /* B */
        go(in, TRANSFER_JUMP, 4 + signed_of(field(op, 10, 0) << 1, 12));
    else if ((op & 0xff80) == 0x4780) /* BLX */
        in->transfer = TRANSFER_INDIRECT_CALL;
    else if ((op & 0xff80) == 0x4700 || (op & 0xff87) == 0x4687) /* BX, MOV PC */
        in->transfer = field(op, 6, 3) == THUMB_LR ? TRANSFER_RETURN : TRANSFER_INDIRECT_JUMP;
    else if ((op & 0xff87) == 0x4487) /* ADD PC */
        in->transfer = TRANSFER_INDIRECT_JUMP;
    else if ((op & 0xff00) == 0xbd00) /* POP {PC} */
        in->transfer = TRANSFER_RETURN;

    /* Armv6-M cannot store r11, so its kernels pass it through r7, with STM and LDM. */
    note_witness(in, (op & 0xf080) == 0xc080, field(op, 11, 11));
    in->semihosting = op == 0xbeab;
    in->harmless = op < 0x4800 || (op >= 0xa000 && op < 0xb100) || (op & 0xff00) == 0xb200 ||
                   ((op & 0xff00) == 0xbf00 && (op & 0xf)); /* the last is IT */
}

static void decode_thumb_branch(struct instruction *in, uint32_t high, uint32_t low)
{
    uint32_t sign = field(high, 10, 10);
    uint32_t j1 = field(low, 13, 13);
    uint32_t j2 = field(low, 11, 11);
    uint32_t offset = field(low, 10, 0) << 1;

    if (low & 0x1000) { /* B, BL */
        offset |= sign << 24 | (j1 ^ sign ^ 1) << 23 | (j2 ^ sign ^ 1) << 22;
        go(in, low & 0x4000 ? TRANSFER_CALL : TRANSFER_JUMP,
           4 + signed_of(offset | field(high, 9, 0) << 12, 25));
    } else if (!(low & 0x4000) && field(high, 9, 6) < 14) { /* B<c> */
        offset |= sign << 20 | j2 << 19 | j1 << 18 | field(high, 5, 0) << 12;
        go(in, TRANSFER_BRANCH, 4 + signed_of(offset, 21));
    } else if ((high & 0xff80) == 0xf000 && (low & 0xf001) == 0xc001) { /* LE goes back, WLS on */
        uint64_t distance = field(low, 10, 1) << 2 | j2 << 1;

        go(in, TRANSFER_BRANCH, field(high, 3, 0) == THUMB_PC ? 4 - distance : 4 + distance);
    }
}

static void decode_thumb32(struct instruction *in, uint32_t high, uint32_t low)
{
    bool load = field(high, 4, 4);
    bool loads_pc = false;
    bool divides = (high & 0xffd0) == 0xfb90;

    if ((high & 0xfff0) == 0xf380 && low == 0x8809) { /* MSR PSP */
        in->witness = WITNESS_STACK_MOVED;
    } else if ((high & 0xf800) == 0xf000 && (low & 0x8000)) {
        decode_thumb_branch(in, high, low);
    } else if ((high & 0xfff0) == 0xe8d0 && (low & 0xffe0) == 0xf000) { /* TBB, TBH */
        in->transfer = TRANSFER_INDIRECT_JUMP;
    } else if ((high & 0xfe40) == 0xe800 && field(high, 3, 0) != THUMB_PC) { /* LDM, STM */
        note_witness(in, field(low, THUMB_WITNESS, THUMB_WITNESS), load);
        loads_pc = load && field(low, THUMB_PC, THUMB_PC);
    } else if ((high & 0xfe40) == 0xe840 && (high & 0x0120)) { /* LDRD, STRD */
        note_witness(in, field(low, 15, 12) == THUMB_WITNESS || field(low, 11, 8) == THUMB_WITNESS,
                     load);
    } else if ((high & 0xff60) == 0xf840) { /* LDR, STR */
        note_witness(in, field(low, 15, 12) == THUMB_WITNESS, load);
        loads_pc = load && field(low, 15, 12) == THUMB_PC;
    } else {
        in->harmless = (high & 0xfe00) == 0xea00 || (high & 0xf800) == 0xf000 ||
                       ((high & 0xfe00) == 0xfa00 && !divides);
    }
    if (loads_pc)
        in->transfer = field(high, 3, 0) == THUMB_SP ? TRANSFER_RETURN : TRANSFER_INDIRECT_JUMP;
}

/* A return through t0, as from __riscv_save_0, is left as a jump: code also jumps through it. */
static enum transfer riscv_jalr(uint32_t link, uint32_t source)
{
    if (link)
        return TRANSFER_INDIRECT_CALL;
    return source == RISCV_RA ? TRANSFER_RETURN : TRANSFER_INDIRECT_JUMP;
}

static void decode_riscv16(struct instruction *in, uint32_t op, bool rv64)
{
    uint32_t quadrant = field(op, 1, 0);
    uint32_t function = field(op, 15, 13);
    uint32_t rd = field(op, 11, 7);
    uint32_t rs2 = field(op, 6, 2);

    if (quadrant == 1 && (function == 5 || (function == 1 && !rv64))) { /* C.J, C.JAL */
        go(in, function == 5 ? TRANSFER_JUMP : TRANSFER_CALL,
           signed_of(field(op, 12, 12) << 11 | field(op, 8, 8) << 10 | field(op, 10, 9) << 8 |
                         field(op, 6, 6) << 7 | field(op, 7, 7) << 6 | field(op, 2, 2) << 5 |
                         field(op, 11, 11) << 4 | field(op, 5, 3) << 1,
                     12));
    } else if (quadrant == 1 && function >= 6) { /* C.BEQZ, C.BNEZ */
        go(in, TRANSFER_BRANCH,
           signed_of(field(op, 12, 12) << 8 | field(op, 6, 5) << 6 | field(op, 2, 2) << 5 |
                         field(op, 11, 10) << 3 | field(op, 4, 3) << 1,
                     9));
    } else if (quadrant == 2 && function == 4 && rd && !rs2) { /* C.JR, C.JALR */
        in->transfer = riscv_jalr(field(op, 12, 12), rd);
    } else if (quadrant == 2 && (function & 3) == (rv64 ? 3 : 2)) { /* a register, on the stack */
        note_witness(in, (function < 4 ? rd : rs2) == RISCV_WITNESS, function < 4);
    } else {
        in->harmless = quadrant == 1 || !function || (quadrant == 2 && function == 4 && rs2);
    }
}

static void decode_riscv32(struct instruction *in, uint32_t op)
{
    uint32_t rd = field(op, 11, 7);

    switch (field(op, 6, 0)) {
    case 0x63: /* BRANCH */
        go(in, TRANSFER_BRANCH,
           signed_of(field(op, 31, 31) << 12 | field(op, 7, 7) << 11 | field(op, 30, 25) << 5 |
                         field(op, 11, 8) << 1,
                     13));
        break;
    case 0x6f: /* JAL */
        go(in, rd ? TRANSFER_CALL : TRANSFER_JUMP,
           signed_of(field(op, 31, 31) << 20 | field(op, 19, 12) << 12 | field(op, 20, 20) << 11 |
                         field(op, 30, 21) << 1,
                     21));
        break;
    case 0x67: /* JALR */
        in->transfer = riscv_jalr(rd, field(op, 19, 15));
        break;
    case 0x73:                                    /* SYSTEM */
        if (op == 0x30200073 || op == 0x10200073) /* MRET, SRET */
            in->transfer = TRANSFER_EXCEPTION_RETURN;
        in->semihosting = op == 0x00100073;
        break;
    case 0x03: /* LOAD */
        note_witness(in, rd == RISCV_WITNESS, true);
        break;
    case 0x23: /* STORE */
        note_witness(in, field(op, 24, 20) == RISCV_WITNESS, false);
        break;
    default: /* OP, OP-IMM, their 32-bit forms, LUI and AUIPC */
        in->harmless = (op & 0x57) == 0x13 || (op & 0x5f) == 0x17;
    }
}

static void decode_a64(struct instruction *in, uint32_t op)
{
    if ((op & 0x7c000000) == 0x14000000) { /* B, BL */
        go(in, op >> 31 ? TRANSFER_CALL : TRANSFER_JUMP, signed_of(field(op, 25, 0) << 2, 28));
    } else if ((op & 0xff000000) == 0x54000000 || (op & 0x7e000000) == 0x34000000) { /* B.c, CBZ */
        go(in, TRANSFER_BRANCH, signed_of(field(op, 23, 5) << 2, 21));
    } else if ((op & 0x7e000000) == 0x36000000) { /* TBZ, TBNZ */
        go(in, TRANSFER_BRANCH, signed_of(field(op, 18, 5) << 2, 16));
    } else if ((op & 0xfe000000) == 0xd6000000) { /* with or without pointer authentication */
        static const enum transfer kinds[8] = {TRANSFER_INDIRECT_JUMP, TRANSFER_INDIRECT_CALL,
                                               TRANSFER_RETURN, [4] = TRANSFER_EXCEPTION_RETURN};

        in->transfer = kinds[field(op, 23, 21)];
    } else if ((op & 0xfe000000) == 0xa8000000) { /* LDP, STP */
        note_witness(in, field(op, 4, 0) == A64_WITNESS || field(op, 14, 10) == A64_WITNESS,
                     field(op, 22, 22));
    } else if ((op & 0xfe800000) == 0xf8000000) { /* LDR, STR */
        note_witness(in, field(op, 4, 0) == A64_WITNESS, field(op, 22, 22));
    } else {
        in->semihosting = op == 0xd45e0000;
        in->harmless = field(op, 28, 26) == 4 || field(op, 27, 25) == 5; /* data processing */
    }
}

/* The size is not taken from QEMU, which near the end of a page adds that of the next halfword. */
struct instruction isa_decode(enum isa isa, uint64_t address, const uint8_t *bytes)
{
    bool wide = isa == ISA_A64 || (isa == ISA_THUMB ? bytes[1] >= 0xe8 : (bytes[0] & 3) == 3);
    struct instruction in = {.address = address, .target = NOWHERE, .size = wide ? 4 : 2};

    for (unsigned i = 0; i < in.size; i++)
        in.bits |= (uint32_t)bytes[i] << 8 * i;
    if (isa == ISA_A64)
        decode_a64(&in, in.bits);
    else if (isa == ISA_THUMB && wide)
        decode_thumb32(&in, in.bits & 0xffff, in.bits >> 16);
    else if (isa == ISA_THUMB)
        decode_thumb16(&in, in.bits);
    else if (wide)
        decode_riscv32(&in, in.bits);
    else
        decode_riscv16(&in, in.bits, isa == ISA_RV64);
    if (in.target != NOWHERE && (isa == ISA_THUMB || isa == ISA_RV32))
        in.target &= UINT32_MAX;
    return in;
}
