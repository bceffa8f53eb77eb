#include "control.h"

#include "memory.h"
#include "timing.h"

#include <inttypes.h>

enum {
    PAGE_BYTES = 0x1000,
    MOST_NESTED = 16
};

/* An addition belongs to one place in one task, and goes on whenever the program is back there. */
struct addition {
    uint64_t left;
    enum model_event event;
    uint32_t pc, sp;
    bool placed;
};

#define SYSTICK_POLL (UINT64_C(1) << 23)

struct control control;

static struct addition additions[MOST_NESTED];
static uint64_t inject_at = UINT64_MAX;

static struct timer {
    unsigned vector;
    uint64_t period, next_tick;
} periodic = {.vector = MODEL_PERIODIC}, poll = {.vector = MODEL_POLL};

static struct {
    uc_context *registers;
    uint32_t resume, note;
} saved[MOST_NESTED];
static unsigned depth;

static void advance_timer(struct timer *timer)
{
    uint64_t now = machine.total[MODEL_CYCLES];
    uint64_t period = timer->period;

    if (!period)
        return;
    /* Without its DWT a Cortex-M has only SysTick's 24 bits, and needs polls more often. */
    if (timer == &poll && (machine.quirks & MODEL_DWT_DEAD) && period > SYSTICK_POLL) {
        period = SYSTICK_POLL;
        if (timer->next_tick > now + period)
            timer->next_tick = now + period;
    }
    if (now >= timer->next_tick) {
        control.pending |= VECTOR_BIT(timer->vector);
        timer->next_tick += ((now - timer->next_tick) / period + 1) * period;
    }
    if (!(control.pending & VECTOR_BIT(timer->vector)))
        machine_wake_at(MODEL_CYCLES, timer->next_tick);
}

void control_advance(void)
{
    if (machine.total[MODEL_INSTRUCTIONS] >= inject_at) {
        control.pending |= VECTOR_BIT(MODEL_INJECTED);
        inject_at = UINT64_MAX;
    }
    machine_wake_at(MODEL_INSTRUCTIONS, inject_at);
    advance_timer(&periodic);
    advance_timer(&poll);
}

struct addition *control_addition_at(uint32_t pc)
{
    for (unsigned i = machine.additions; i-- > 0;) {
        struct addition *addition = &additions[i];
        if (addition->placed && addition->pc != pc)
            continue;
        uint32_t sp = machine_get(machine.core->sp_register);
        if (addition->placed && addition->sp != sp)
            continue;
        addition->pc = pc;
        addition->sp = sp;
        addition->placed = true;
        return addition;
    }
    return NULL;
}

bool control_add_some(struct addition *addition)
{
    uint64_t room = machine_room(addition->event);
    uint64_t count = addition->left < room ? addition->left : room;

    if (addition->event == MODEL_CYCLES)
        timing_stall(MODEL_OTHER_STALLS, count);
    else
        machine.total[addition->event] += count;
    addition->left -= count;
    if (addition->left)
        return false;
    *addition = additions[--machine.additions];
    return true;
}

uint32_t control_claim(void)
{
    for (unsigned vector = MODEL_POLL; vector <= MODEL_PERIODIC; vector++) {
        if (control.pending & VECTOR_BIT(vector)) {
            control.pending &= ~VECTOR_BIT(vector);
            return control.handler[vector];
        }
    }
    return 0;
}

void control_save(uint32_t resume, uint32_t note)
{
    if (depth == MOST_NESTED)
        machine_fail("handlers nest more than %d deep", MOST_NESTED);
    if (!saved[depth].registers)
        machine_check(uc_context_alloc(machine.uc, &saved[depth].registers));
    machine_check(uc_context_save(machine.uc, saved[depth].registers));
    saved[depth].resume = resume;
    saved[depth++].note = note;
}

uint32_t control_resume(void)
{
    if (!depth)
        machine_fail("a return from a handler that was never entered");
    machine_check(uc_context_restore(machine.uc, saved[--depth].registers));
    machine_jump(saved[depth].resume);
    return saved[depth].note;
}

static enum model_event checked_event(uint32_t event)
{
    if (event >= MODEL_EVENTS)
        machine_fail("the model has no event %" PRIu32, event);
    return (enum model_event)event;
}

static uint64_t checked_span(uint64_t count)
{
    if (count >> 56)
        machine_fail("a span of 2^56 or more");
    return count;
}

static void add(enum model_event event, uint64_t count)
{
    if (machine.additions == MOST_NESTED)
        machine_fail("more than %d additions are under way", MOST_NESTED);
    additions[machine.additions++] = (struct addition){.event = event, .left = count};
}

static uint64_t access_counter(uint32_t which, const uint64_t *value)
{
    unsigned bits = 0;
    uint64_t *counter =
        which == MODEL_TIMER ? machine.core->timer(&bits) : machine.unit->counter(which, &bits);

    if (!counter)
        machine_fail("this chip has no model_counter %" PRIu32, which);
    if (value && bits < 64 && *value >> bits)
        machine_fail("0x%" PRIx64 " does not fit a counter of %u bits", *value, bits);
    if (value)
        *counter = *value;
    return *counter;
}

static void arm_line(unsigned vector, uint32_t handler)
{
    control.handler[vector] = handler;
    control.pending &= ~VECTOR_BIT(vector);
}

static void start_timer(struct timer *timer, uint32_t handler, uint64_t period)
{
    arm_line(timer->vector, handler);
    timer->period = handler ? checked_span(period) : 0;
    timer->next_tick = machine.total[MODEL_CYCLES] + timer->period;
}

static uint64_t obey(uint32_t command, uint32_t subject, uint64_t value)
{
    switch (command) {
    case MODEL_DO_VARIANT:
        chip_select(subject, (uint32_t)value, (uint32_t)(value >> 32));
        break;
    case MODEL_DO_INJECT:
        arm_line(MODEL_INJECTED, subject);
        inject_at = subject ? machine.total[MODEL_INSTRUCTIONS] + checked_span(value) : UINT64_MAX;
        break;
    case MODEL_DO_PERIODIC:
    case MODEL_DO_POLL:
        start_timer(command == MODEL_DO_POLL ? &poll : &periodic, subject, value);
        break;
    case MODEL_DO_VECTOR:
        if (subject >= MODEL_VECTORS)
            machine_fail("the model has no vector %" PRIu32, subject);
        control.handler[subject] = (uint32_t)value;
        break;
    case MODEL_DO_ADD:
        add(checked_event(subject), checked_span(value));
        break;
    case MODEL_DO_TOTAL:
        return machine.total[checked_event(subject)];
    case MODEL_DO_SET:
        return access_counter(subject, &value);
    case MODEL_DO_GET:
        return access_counter(subject, NULL);
    case MODEL_DO_FREEZE:
        machine.frozen = subject;
        break;
    case MODEL_DO_MASKED:
        return machine_longest_masked();
    default:
        machine_fail("the control page has no command %" PRIu32, command);
    }
    return 0;
}

static uint64_t on_read(uc_engine *uc, uint64_t offset, unsigned size, void *user)
{
    (void)uc, (void)offset, (void)size, (void)user;
    machine_fail("the control page cannot be read");
}

static void on_write(uc_engine *uc, uint64_t offset, unsigned size, uint64_t written, void *user)
{
    uint32_t request = (uint32_t)written;

    (void)uc, (void)user;
    if (offset != 0 || size != 4)
        machine_fail("the control page has one 32-bit register");
    machine_settle();
    uint64_t answer = obey(memory_word(request), memory_word(request + 4),
                           (uint64_t)memory_word(request + 12) << 32 | memory_word(request + 8));
    memory_set_word(request + 8, (uint32_t)answer);
    memory_set_word(request + 12, (uint32_t)(answer >> 32));
}

void control_map(void)
{
    memory_add_device(MODEL_CONTROL_PAGE, PAGE_BYTES, on_read, on_write);
    memory_add_ram(CONTROL_RETURN, PAGE_BYTES);
}
