#include "machine.h"

#include "control.h"
#include "timing.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FAILED_RUN = 125
};

struct machine machine;

static uint64_t settled[MODEL_EVENTS];
static uint64_t wake_at[MODEL_EVENTS];

static struct {
    bool now;
    uint64_t since, longest;
} masking;

void machine_fail(const char *format, ...)
{
    va_list arguments;

    (void)fprintf(stderr, "model: at 0x%08" PRIx32 ": ", machine.pc);
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments);
    va_end(arguments);
    (void)fputc('\n', stderr);
    exit(FAILED_RUN);
}

void machine_check(uc_err error)
{
    if (error != UC_ERR_OK)
        machine_fail("%s", uc_strerror(error));
}

void machine_open(uc_arch arch, int mode, int cpu)
{
    machine_check(uc_open(arch, (uc_mode)mode, &machine.uc));
    machine_check(uc_ctl_set_cpu_model(machine.uc, cpu));
}

static bool on_stray_access(uc_engine *uc, uc_mem_type type, uint64_t address, int size,
                            int64_t value, void *user)
{
    (void)uc, (void)type, (void)size, (void)value, (void)user;
    machine_fail("nothing is at address 0x%08" PRIx64, address);
}

void machine_run(uint32_t entry, uc_cb_hookcode_t step, uc_cb_hookintr_t trap)
{
    uc_engine *uc = machine.uc;
    uc_hook hook;

    /* A range that ends before it begins means everywhere. */
    machine_check(uc_hook_add(uc, &hook, UC_HOOK_CODE, step, NULL, 1, 0));
    machine_check(uc_hook_add(uc, &hook, UC_HOOK_INTR, trap, NULL, 1, 0));
    machine_check(uc_hook_add(uc, &hook, UC_HOOK_MEM_UNMAPPED, on_stray_access, NULL, 1, 0));
    machine_check(
        uc_hook_add(uc, &hook, UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, timing_access, NULL, 1, 0));
    machine_check(uc_emu_start(uc, entry, UINT32_MAX, 0, 0));
    machine_fail("the core halted");
}

uint32_t machine_get(int reg)
{
    uint32_t value = 0;

    machine_check(uc_reg_read(machine.uc, reg, &value));
    return value;
}

void machine_set(int reg, uint32_t value)
{
    machine_check(uc_reg_write(machine.uc, reg, &value));
}

void machine_jump(uint32_t address)
{
    machine_set(machine.core->pc_register, address | machine.core->code_tag);
}

static uint64_t fresh(unsigned event)
{
    return machine.total[event] - settled[event];
}

static event_set unfrozen(event_set events)
{
    return machine.frozen & MODEL_UNIT_CLOCK ? events & ~ON(CYCLES) : events;
}

uint64_t machine_fresh(event_set events)
{
    uint64_t sum = 0;

    events = unfrozen(events);
    for (event_set rest = events; rest; rest &= rest - 1)
        sum += fresh((unsigned)__builtin_ctzll(rest));
    if (events & ON(CYCLES) && machine.quirks & MODEL_SLEEP_STOPS_CYCLES)
        sum -= fresh(MODEL_SLEEP_CYCLES);
    return sum;
}

uint64_t machine_timer_cycles(void)
{
    return machine.frozen & MODEL_TIMER_CLOCK ? 0 : fresh(MODEL_CYCLES);
}

void machine_wake_at(enum model_event event, uint64_t total)
{
    if (total < wake_at[event])
        wake_at[event] = total;
}

void machine_wake_after(event_set events, uint64_t count)
{
    events = unfrozen(events);
    if (!events || count > INT64_MAX)
        return;
    uint64_t share = count / (unsigned)__builtin_popcountll(events);
    for (; events; events &= events - 1) {
        enum model_event event = (enum model_event)__builtin_ctzll(events);
        machine_wake_at(event, machine.total[event] + (share ? share : 1));
    }
}

void machine_wake_timer_after(uint64_t cycles)
{
    if (!(machine.frozen & MODEL_TIMER_CLOCK))
        machine_wake_at(MODEL_CYCLES, machine.total[MODEL_CYCLES] + cycles);
}

uint64_t machine_room(enum model_event event)
{
    return wake_at[event] - machine.total[event];
}

void machine_settle(void)
{
    for (unsigned event = 0; event < MODEL_EVENTS; event++)
        wake_at[event] = UINT64_MAX;
    control_advance();
    machine.core->advance();
    machine.unit->advance();
    for (unsigned event = 0; event < MODEL_EVENTS; event++)
        settled[event] = machine.total[event];
    /* This may have raised an interrupt, or the caller may be about to. */
    machine_changed();
}

/* Settles and leaves the deadline at the first moment that anything asked for. */
static void plan(void)
{
    machine_settle();
    machine.deadline = wake_at[MODEL_CYCLES];
    /* No event occurs more than twice a cycle, so one test of the cycles covers them all. */
    for (enum model_event event = MODEL_CYCLES + 1; event < MODEL_EVENTS; event++) {
        uint64_t earliest = machine.total[MODEL_CYCLES] + machine_room(event) / 2;
        if (earliest < machine.deadline)
            machine.deadline = earliest;
    }
}

bool machine_attend(uint32_t pc)
{
    struct addition *addition = control_addition_at(pc);

    if (!addition && machine.total[MODEL_CYCLES] < machine.deadline)
        return false;
    for (;;) {
        plan();
        if (machine.core->interrupt(pc)) {
            machine_changed();
            return true;
        }
        if (!addition)
            return false;
        if (control_add_some(addition))
            addition = NULL;
    }
}

void machine_sleep(void)
{
    for (machine_settle(); !machine.core->wakes(); machine_settle()) {
        if (wake_at[MODEL_CYCLES] == UINT64_MAX)
            machine_fail("the core sleeps and nothing will wake it");
        timing_stall(MODEL_SLEEP_CYCLES, machine_room(MODEL_CYCLES));
    }
}

static void end_stretch(void)
{
    uint64_t length = machine.total[MODEL_INSTRUCTIONS] - masking.since;

    if (masking.now && length > masking.longest)
        masking.longest = length;
    masking.since = machine.total[MODEL_INSTRUCTIONS];
}

void machine_set_masked(bool masked)
{
    if (masked == masking.now)
        return;
    end_stretch();
    masking.now = masked;
    machine_changed();
}

uint64_t machine_longest_masked(void)
{
    end_stretch();
    uint64_t longest = masking.longest;
    masking.longest = 0;
    return longest;
}
