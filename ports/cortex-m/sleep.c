/* Standing in for the usual witness while a kernel sets SysTick anew.
 *
 * In tickless idle the kernel gives SysTick one long period, sleeps, and lets the handler that woke
 * it run. Only then does it put the tick's period back and say how long it slept. That handler may
 * have marks, and the sleep must not land inside them. So while the long period runs, VAL says how
 * long ago it began. What is still missing, the core adds from the kernel's count of ticks.
 *
 * CTRL is not read, since the kernel is waiting for its COUNTFLAG. */
#include <cyclet/port.h>

CYCLET_NO_FLOATS_BEGIN

/* Cycles by which a kernel's guess may be out, of the time that it keeps SysTick stopped. FreeRTOS
 * guesses 94. */
#define KERNEL_ERROR 256U

/* There is one core, or none of this is used. */
static struct {
    uint32_t period; /* of the tick */
    uint32_t rate;   /* as for cyclet_port_sleep_begin */
    uint32_t into;   /* counts of the long period that had passed at the last look */
    uint32_t cycles; /* CYCCNT then */
    uint8_t counter; /* that has the cycles */
    uint8_t missed;  /* SysTick's, at the begin */
    bool on_systick; /* it is the counter */
    bool rolled;     /* the long period has run out */
    bool stops;      /* the cycle counter has been seen to stop in sleep */
} stand_in;

static bool tick_is_pending(void)
{
    return CYCLET_ICSR & CYCLET_ICSR_PENDSTSET;
}

/* VAL, and whether the tick was pending at that same instant. */
static uint32_t read_value(bool *pending)
{
    for (;;) {
        *pending = tick_is_pending();

        uint32_t value = CYCLET_SYSTICK_VAL;
        if (*pending == tick_is_pending())
            return value;
    }
}

/* Counts since a period began with VAL at 0. The tick is raised as it gets back there. */
static uint32_t counts_into(uint32_t period, uint32_t value, bool rolled)
{
    return (value ? period - value : 0) + (rolled ? period : 0);
}

static uint32_t cycle_counter(void)
{
    return CYCLET_CORTEX_M_DWT && !stand_in.on_systick ? CYCLET_DWT_CYCCNT : 0;
}

static int64_t in_cycles(uint32_t counts)
{
    return (int64_t)((uint64_t)counts * stand_in.rate / CYCLET_RATE_ONE);
}

static int64_t kernel_error(void)
{
    return KERNEL_ERROR + in_cycles(2);
}

bool cyclet_port_has_slept(struct cyclet_port *port, uint64_t missed)
{
    (void)port;
    if (stand_in.on_systick)
        return true;
    return stand_in.stops |= missed > (uint64_t)kernel_error();
}

/* SysTick's own verdict, without what the kernel has caused. If it has started over, the segment is
 * taken to have begun with the new period. */
static uint32_t judge_systick(struct cyclet_systick *tick, bool began_anew, uint64_t *count)
{
    if (began_anew)
        *count = counts_into(tick->load + 1, tick->entered, tick->unpolled + !tick->entered > 0);
    tick->verdict = 0;
    tick->missed = stand_in.missed;
    return cyclet_systick_verdict(tick);
}

/* Returns whether there was any. */
static bool add_what_the_cycle_counter_missed(uint64_t *count)
{
    bool pending;
    uint32_t value = read_value(&pending);
    uint32_t cycles = cycle_counter();
    uint32_t period = CYCLET_SYSTICK_LOAD + 1;
    int64_t missed = 0;

    if (period != stand_in.period) {
        stand_in.rolled |= pending || cyclet_exception() == CYCLET_SYSTICK_HANDLER;

        uint32_t into = counts_into(period, value, stand_in.rolled);
        missed = in_cycles(into) - in_cycles(stand_in.into) - (cycles - stand_in.cycles);
        stand_in.into = into;
    }
    stand_in.cycles = cycles;
    if (missed <= kernel_error()) /* or only the jitter of the reads, in a handler's segment */
        return false;
    stand_in.stops = true;
    *count += (uint64_t)missed;
    return true;
}

static uint32_t witness_in_sleep(struct cyclet_port *port, uint64_t *count)
{
    struct cyclet_systick *tick = &port->tick;

    if (!stand_in.on_systick)
        return add_what_the_cycle_counter_missed(count) ? 0 : CYCLET_VERDICT_RECHECK;

    bool lengthened = (tick->verdict & CYCLET_CAUSE_NEW_RELOAD) == CYCLET_CAUSE_NEW_RELOAD &&
                      tick->load + 1 != stand_in.period;
    return judge_systick(tick, lengthened, count);
}

static void take_over(struct cyclet_port *port, uint32_t period, cyclet_stand_in *witness)
{
    stand_in.period = period;
    stand_in.on_systick = port->tick.signal;
    stand_in.missed = port->tick.missed;
    port->stand_in = witness;
}

bool cyclet_port_sleep_begin(struct cyclet_port *port, unsigned counter, uint32_t period,
                             uint32_t *rate)
{
    if (CYCLET_SYSTICK_LOAD + 1 != period)
        return false;
    if (!counter)
        *rate = CYCLET_RATE_ONE;
    take_over(port, period, witness_in_sleep);
    stand_in.counter = (uint8_t)counter;
    stand_in.rate = *rate;
    stand_in.cycles = cycle_counter();
    stand_in.into = 0;
    stand_in.rolled = false;
    return true;
}

bool cyclet_port_tick_is_back(struct cyclet_port *port)
{
    uint32_t value = CYCLET_SYSTICK_VAL;

    (void)port;
    return CYCLET_SYSTICK_LOAD + 1 == stand_in.period && CYCLET_SYSTICK_VAL != value;
}

int64_t cyclet_port_tick_phase(struct cyclet_port *port)
{
    bool pending;
    uint32_t value = read_value(&pending);
    uint32_t late = cycle_counter(); /* by how much this comes after the gate's read */

    if (stand_in.on_systick)
        late = port->tick.entered - value + (value > port->tick.entered ? stand_in.period : 0);
    else
        late -= port->readings[stand_in.counter].first;
    return in_cycles(counts_into(stand_in.period, value, pending)) - late;
}

bool cyclet_port_sleep_end(struct cyclet_port *port)
{
    port->stand_in = NULL;
    /* A period that the kernel has just begun looks like a prompt tick's, but none will poll. */
    if (port->tick.expected == CYCLET_SYSTICK_ROLLED)
        port->tick.expected = CYCLET_SYSTICK_UNSETTLED;
#if CYCLET_CORTEX_M_DWT
    if (!stand_in.on_systick) {
        uint64_t none = 0;

        port->witness.period = 0; /* so that it compares nothing with what came before */
        return cyclet_witness_check(&port->witness, &none) & CYCLET_VERDICT_RECHECK;
    }
#endif
    return false;
}

/* For the one segment in which the scheduler starts its tick. */
static uint32_t witness_restart(struct cyclet_port *port, uint64_t *count)
{
    struct cyclet_systick *tick = &port->tick;
    bool recheck = cyclet_port_sleep_end(port);

    if (!stand_in.on_systick)
        return recheck ? CYCLET_VERDICT_RECHECK : 0;
    return tick->load + 1 == stand_in.period ? judge_systick(tick, true, count)
                                             : cyclet_systick_verdict(tick);
}

void cyclet_port_tick_restarts(struct cyclet_port *port, uint32_t period)
{
    if (cyclet_exception()) /* FreeRTOS before 10.1 tells of no switch until it is running */
        return;
    take_over(port, period, witness_restart);
    if (stand_in.on_systick && port->tick.load + 1 == period) {
        port->tick.load = UINT32_MAX; /* a HAL's tick has the same period, so nothing would show */
        port->tick.expected = CYCLET_SYSTICK_UNSETTLED;
    }
}

CYCLET_NO_FLOATS_END
