/* CP0: modes, the timer and exceptions.
 * Sources: Linux's mipsregs.h and cpu.h; ps2tek and PCSX2 for the Emotion Engine. */
#include "mips.h"

#include "control.h"
#include "memory.h"
#include "timing.h"

#define AT(reg, select) ((reg)*8 + (select))

enum {
    COUNT = AT(9, 0),
    COMPARE = AT(11, 0),
    STATUS = AT(12, 0),
    INTCTL = AT(12, 1),
    CAUSE = AT(13, 0),
    EPC = AT(14, 0),
    PRID = AT(15, 0),
    EBASE = AT(15, 1),
    CONFIG = AT(16, 0),
    CONFIG1 = AT(16, 1),
    PERFORMANCE = 25,
    ERROR_EPC = AT(30, 0)
};

enum {
    STATUS_IE = BIT(0),
    STATUS_EXL = BIT(1),
    STATUS_ERL = BIT(2),
    STATUS_EIE = BIT(16),
    STATUS_BEV = BIT(22),
    STATUS_DEV = BIT(23),
    STATUS_CU0 = BIT(28),

    LINES = 0xFF00,
    SOFTWARE_LINES = 0x0300,
    TIMER_LINE = 7,

    CAUSE_CODE = 0x7C,
    CAUSE_SYSCALL = 8 << 2,
    CAUSE_LEVEL_2_CODE = 7 << 16,
    CAUSE_COUNTER = 2 << 16,
    CAUSE_IV = BIT(23),
    CAUSE_PCI = BIT(26),
    CAUSE_DC = BIT(27),
    CAUSE_TI = BIT(30),

    LEVEL_2_VECTOR = 0x080,
    GENERAL_VECTOR = 0x180,
    INTERRUPT_VECTOR = 0x200
};

#define RAM_VECTORS 0x80000000u
#define ROM_VECTORS 0xBFC00200u
#define COUNT_RANGE (UINT64_C(1) << 32)

static uint32_t cp0[AT(32, 0)];

static struct {
    uint64_t count;
    uint64_t steps_to_match; /* Compare, as a distance */
    uint64_t spare_cycles;
    bool requesting;
} timer = {.steps_to_match = COUNT_RANGE};

static bool is_ee(void)
{
    return machine.chip == MODEL_EE;
}

static uint32_t cycles_per_step(void)
{
    return is_ee() ? 1 : 2;
}

static unsigned counter_line(void)
{
    return machine.quirks & MODEL_SHARED_LINE ? TIMER_LINE : TIMER_LINE - 1;
}

enum mips_mode cp0_mode(void)
{
    if (cp0[STATUS] & STATUS_ERL)
        return MIPS_ERL;
    if (cp0[STATUS] & STATUS_EXL)
        return MIPS_EXL;
    return (enum mips_mode)(MIPS_KERNEL + (cp0[STATUS] >> 3 & 3));
}

static bool masked(void)
{
    uint32_t needed = is_ee() ? STATUS_IE | STATUS_EIE : STATUS_IE;

    return (cp0[STATUS] & (needed | STATUS_EXL | STATUS_ERL)) != needed;
}

static void set_status(uint32_t value)
{
    if ((value >> 3 & 3) == 3)
        machine_fail("Status.KSU is given its reserved value");
    machine_settle();
    cp0[STATUS] = value;
    machine_set_masked(masked());
}

void cp0_reset(void)
{
    cp0[EBASE] = RAM_VECTORS;
    set_status(STATUS_BEV | STATUS_ERL);
}

void cp0_require_access(void)
{
    enum mips_mode mode = cp0_mode();

    if ((mode == MIPS_USER || mode == MIPS_SUPERVISOR) && !(cp0[STATUS] & STATUS_CU0))
        machine_fail("CP0 is used outside kernel mode with Status.CU0 clear");
}

static void advance(void)
{
    if (cp0[CAUSE] & CAUSE_DC)
        return;
    uint64_t cycles = timer.spare_cycles + machine_timer_cycles();
    uint64_t steps = cycles / cycles_per_step();

    timer.spare_cycles = cycles % cycles_per_step();
    timer.count = (timer.count + steps) % COUNT_RANGE;
    timer.requesting |= steps >= timer.steps_to_match;
    timer.steps_to_match = (timer.steps_to_match - steps - 1) % COUNT_RANGE + 1;
    if (!timer.requesting)
        machine_wake_timer_after(timer.steps_to_match * cycles_per_step() - timer.spare_cycles);
}

static uint32_t cause(void)
{
    uint32_t value = cp0[CAUSE];

    if (timer.requesting)
        value |= BIT(8 + TIMER_LINE) | (is_ee() ? 0 : CAUSE_TI);
    if (!is_ee() && mips74k_overflowed())
        value |= BIT(8 + counter_line()) | CAUSE_PCI;
    return value;
}

static uint32_t processor_id(void)
{
    static const uint32_t ids[] = {
        [MODEL_74K] = 0x19700, [MODEL_24K] = 0x19300, [MODEL_34K] = 0x19500, [MODEL_EE] = 0x2E20};

    return ids[machine.chip];
}

static unsigned checked_index(unsigned reg, unsigned select)
{
    if (select > (is_ee() ? 0 : 7))
        machine_fail("CP0 register %u has no select %u", reg, select);
    return AT(reg, select);
}

uint32_t cp0_read(unsigned reg, unsigned select)
{
    machine_settle();
    if (reg == PERFORMANCE)
        return is_ee() ? ee_read(select) : mips74k_read(select);
    switch (checked_index(reg, select)) {
    case COUNT:
        return (uint32_t)timer.count;
    case COMPARE:
        return (uint32_t)(timer.count + timer.steps_to_match);
    case INTCTL:
        return (uint32_t)TIMER_LINE << 29 | (machine.counters ? counter_line() << 26 : 0);
    case CAUSE:
        return cause();
    case PRID:
        return processor_id();
    case CONFIG: /* Config1 follows; byte order; release 2 */
        return is_ee() ? 0 : BIT(31) | (machine.big_endian ? BIT(15) : 0) | BIT(10);
    case CONFIG1:
        return machine.counters ? BIT(4) : 0;
    default:
        return cp0[AT(reg, select)];
    }
}

void cp0_write(unsigned reg, unsigned select, uint32_t value)
{
    uint32_t writable = is_ee() ? 0 : SOFTWARE_LINES | CAUSE_IV | CAUSE_DC;

    machine_settle();
    if (reg == PERFORMANCE) {
        machine.total[MODEL_UNIT_WRITES]++;
        (is_ee() ? ee_write : mips74k_write)(select, value);
        return;
    }
    switch (checked_index(reg, select)) {
    case COUNT:
        machine_fail("Count is written, which upsets the system timer");
    case COMPARE:
        machine.total[MODEL_TIMER_WRITES]++;
        timer.steps_to_match = (value - timer.count - 1) % COUNT_RANGE + 1;
        timer.requesting = false;
        break;
    case STATUS:
        set_status(value);
        break;
    case CAUSE:
        cp0[CAUSE] = (cp0[CAUSE] & ~writable) | (value & writable);
        break;
    case EBASE:
        cp0[EBASE] = RAM_VECTORS | (value & 0x3FFFF000);
        break;
    default:
        cp0[AT(reg, select)] = value;
    }
}

uint32_t cp0_enable_interrupts(bool enable)
{
    uint32_t before = cp0[STATUS], bit = is_ee() ? STATUS_EIE : STATUS_IE;

    set_status(enable ? before | bit : before & ~bit);
    return before;
}

uint32_t cp0_hardware_register(unsigned number)
{
    if (number != 2 && number != 3)
        machine_fail("hardware register %u is not modelled", number);
    return number == 2 ? cp0_read(COUNT / 8, 0) : cycles_per_step();
}

static void enter(uint32_t level, uint32_t address)
{
    set_status(cp0[STATUS] | level);
    timing_exception(MODEL_EXCEPTIONS);
    machine_jump(address);
}

static void leave(uint32_t level)
{
    timing_exception(MODEL_EXCEPTION_RETURNS);
    set_status(cp0[STATUS] & ~level);
}

/* Vectors in ROM count as empty, since the model has none. */
static uint32_t filled_vector(uint32_t rom_bit, uint32_t offset, const char *what)
{
    uint32_t address = (cp0[STATUS] & rom_bit ? ROM_VECTORS : cp0[EBASE]) + offset;

    if (!(cp0[STATUS] & rom_bit))
        for (uint32_t word = 0; word < 8; word++)
            if (memory_word(address + 4 * word))
                return address;
    machine_fail("%s vector 0x%08x", what, (unsigned)address);
}

static void take_exception(uint32_t pc, uint32_t code, uint32_t offset)
{
    if (!(cp0[STATUS] & STATUS_EXL))
        cp0[EPC] = pc;
    cp0[CAUSE] = (cp0[CAUSE] & ~(uint32_t)CAUSE_CODE) | code;
    enter(STATUS_EXL, filled_vector(STATUS_BEV, offset, "an exception has no handler at"));
}

void cp0_syscall(uint32_t pc)
{
    take_exception(pc, CAUSE_SYSCALL, GENERAL_VECTOR);
}

void cp0_eret(void)
{
    bool error = cp0[STATUS] & STATUS_ERL;

    leave(error ? STATUS_ERL : STATUS_EXL);
    machine_jump(cp0[error ? ERROR_EPC : EPC]);
}

static void call_named_handler(uint32_t handler, uint32_t pc, uint32_t level)
{
    enum {
        ARGUMENT_AREA = 32
    };

    control_save(pc, level);
    machine_set(UC_MIPS_REG_SP, (machine_get(UC_MIPS_REG_SP) - ARGUMENT_AREA) & ~15u);
    machine_set(UC_MIPS_REG_RA, CONTROL_RETURN);
    machine_set(UC_MIPS_REG_T9, handler);
    enter(level, handler);
}

void cp0_leave_named_handler(void)
{
    leave(control_resume());
}

static void take_level_2(uint32_t pc)
{
    cp0[ERROR_EPC] = pc;
    cp0[CAUSE] = (cp0[CAUSE] & ~(uint32_t)CAUSE_LEVEL_2_CODE) | CAUSE_COUNTER;
    if (control.handler[MODEL_OVERFLOW])
        call_named_handler(control.handler[MODEL_OVERFLOW], pc, STATUS_ERL);
    else
        enter(STATUS_ERL, filled_vector(STATUS_DEV, LEVEL_2_VECTOR,
                                        "a counter reached bit 31 with no handler at the level-2"));
}

static uint32_t overflow_handler(void)
{
    return cause() & CAUSE_PCI ? control.handler[MODEL_OVERFLOW] : 0;
}

static bool wakes(void)
{
    return cause() & cp0[STATUS] & LINES || control.pending || overflow_handler();
}

static bool interrupt(uint32_t pc)
{
    if (is_ee() && ee_overflowed() && !(cp0[STATUS] & STATUS_ERL)) {
        take_level_2(pc);
        return true;
    }
    if (masked() || !wakes())
        return false;
    uint32_t handler = overflow_handler();
    if (!handler)
        handler = control_claim();
    if (handler)
        call_named_handler(handler, pc, STATUS_EXL);
    else
        take_exception(pc, 0, is_ee() || cp0[CAUSE] & CAUSE_IV ? INTERRUPT_VECTOR : GENERAL_VECTOR);
    return true;
}

static uint64_t *count_register(unsigned *bits)
{
    *bits = 32;
    return &timer.count;
}

const struct core mips_core = {
    mips_run, advance, wakes, interrupt, count_register, UC_MIPS_REG_PC, UC_MIPS_REG_SP, 0,
};
