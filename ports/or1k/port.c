/* Setting up the OpenRISC counters, and reading a tick timer that may be an operating system's. */
#include <cyclet/port.h>

enum {
    VR = 0x0,
    VR_HAS_VR2 = 1 << 6,
    VR_MOR1KX = 0x10, /* the top byte; source: mor1kx_cfgrs.v */
    UPR = 0x1,
    UPR_PCU = 1 << 7,
    UPR_TIMER = 1 << 10,
    PCCFGR = 0x8,
    PCCFGR_LAST = 0x7,
    VR2 = 0x9,
    VR2_MOR1KX = 0x01, /* the top byte; source: mor1kx-defines.v */
    SR_SUPERVISOR = 1 << 0,
    PCMR = 0x3808,
    PCMR_SUPERVISOR = 1 << 2,
    PCMR_USER = 1 << 3,
    UNIT_COUNTERS = 8
};

static bool is_mor1kx(void)
{
#ifdef CYCLET_OR1K_MOR1KX
    return true;
#else
    uint32_t version = cyclet_or1k_get(VR);

    return version & VR_HAS_VR2 ? cyclet_or1k_get(VR2) >> 24 == VR2_MOR1KX
                                : version >> 24 == VR_MOR1KX;
#endif
}

/* PCMR's own "present" bit is no guide: on mor1kx an absent counter is an alias of another. */
void cyclet_port_open(struct cyclet_port *port, struct cyclet_unit *unit)
{
    uint32_t units = cyclet_or1k_get(UPR);

    (void)port;
    unit->cpu = is_mor1kx() ? &cyclet_cpu_mor1kx : &cyclet_cpu_or1k;
    unit->shared = CYCLET_OR1K_TIMER;
    if (units & UPR_PCU)
        unit->present = (UINT32_C(2) << (cyclet_or1k_get(PCCFGR) & PCCFGR_LAST)) - 1;
    if (units & UPR_TIMER)
        unit->present |= CYCLET_OR1K_TIMER;

    if (!(units & UPR_PCU)) {
        unit->source = "tick timer";
        unit->missing = units & UPR_TIMER ? "this core was built without performance counters"
                                          : "this core has neither counters nor a tick timer";
    } else {
        unit->source = units & UPR_TIMER ? "PCU and tick timer" : "PCU";
        unit->missing = "this core was built without a tick timer";
    }
}

const char *cyclet_port_check(struct cyclet_port *port, uint32_t code, unsigned options,
                              uint32_t *counters)
{
    (void)port, (void)options;
    if (*counters != CYCLET_OR1K_TIMER)
        return code ? NULL : "code 0 selects no event";

    uint32_t mode = cyclet_or1k_get(CYCLET_OR1K_TTMR);
    if ((mode & CYCLET_OR1K_TTMR_MODE) == CYCLET_OR1K_TTMR_ONE_SHOT)
        return "the tick timer is in use, in a mode that stops at its match";
    if (mode && !(mode & CYCLET_OR1K_TTMR_MODE))
        return "the tick timer has been set up by other code, and is stopped";
    return NULL;
}

unsigned cyclet_port_mode(struct cyclet_port *port, unsigned counter)
{
    (void)port, (void)counter;
    return cyclet_or1k_get(CYCLET_OR1K_SR) & SR_SUPERVISOR ? CYCLET_KERNEL : CYCLET_USER;
}

void cyclet_port_program(struct cyclet_port *port, unsigned counter, uint32_t code,
                         unsigned options)
{
    uint32_t modes =
        (options & CYCLET_KERNEL ? PCMR_SUPERVISOR : 0U) | (options & CYCLET_USER ? PCMR_USER : 0U);

    if (counter < UNIT_COUNTERS)
        port->settings[counter] = code | (modes ? modes : PCMR_SUPERVISOR | PCMR_USER);
}

static void join_timer(struct cyclet_port *port)
{
    port->latest.mode = cyclet_or1k_get(CYCLET_OR1K_TTMR);
    port->latest.count = cyclet_or1k_get(CYCLET_OR1K_TTCR);
    port->rewound = false;
    port->wary = port->latest.mode < CYCLET_OR1K_TTMR_CONTINUOUS;
}

void cyclet_port_start(struct cyclet_port *port, uint32_t set)
{
    /* Only a timer that is as reset left it is nobody's. The PCU needs it too, as a witness. */
    if (set && !cyclet_or1k_get(CYCLET_OR1K_TTMR))
        cyclet_or1k_set(CYCLET_OR1K_TTMR, CYCLET_OR1K_TTMR_CONTINUOUS);
    if (set & CYCLET_OR1K_TIMER)
        join_timer(port);
    for (unsigned counter = 0; counter < UNIT_COUNTERS; counter++)
        if (set >> counter & 1)
            cyclet_or1k_set(PCMR + counter, port->settings[counter]);
}

void cyclet_port_stop(struct cyclet_port *port, uint32_t set)
{
    (void)port;
    for (unsigned counter = 0; counter < UNIT_COUNTERS; counter++)
        if (set >> counter & 1)
            cyclet_or1k_set(PCMR + counter, 0);
}

uint64_t cyclet_port_read(struct cyclet_port *port, unsigned counter)
{
    (void)port;
    return cyclet_or1k_get(CYCLET_OR1K_COUNT(counter));
}

void cyclet_port_write(struct cyclet_port *port, unsigned counter, uint64_t value)
{
    (void)port;
    if (counter < UNIT_COUNTERS)
        cyclet_or1k_set(CYCLET_OR1K_PCCR + counter, (uint32_t)value);
}

/* In restart mode the count begins again at every tick, and the only witness is the pending bit,
 * which the tick handler clears. So a count is sure only if that handler polls before it does. */
static uint32_t review_restarting(struct cyclet_port *port, uint64_t *count)
{
    uint32_t period = (port->latest.mode & CYCLET_OR1K_TTMR_PERIOD) + 1;
    uint32_t from = port->before.count, to = port->latest.count;
    bool was_pending = port->before.mode & CYCLET_OR1K_TTMR_PENDING;
    bool pending = port->latest.mode & CYCLET_OR1K_TTMR_PENDING;
    bool restarted = to < from || (pending && !was_pending);

    if (from >= period || to >= period) {
        *count = to < from ? to : to - from;
        return CYCLET_FLAG_STOPPED;
    }
    *count = to - from + (restarted ? period : 0);
    if (restarted && !pending)
        port->polled = false;
    /* Pending at both ends may be one tick, or two. */
    return !port->polled || (pending && !restarted) ? CYCLET_FLAG_WRAPPED : 0;
}

uint32_t cyclet_or1k_review_timer(struct cyclet_port *port, uint64_t *count)
{
    uint32_t mode = port->latest.mode & CYCLET_OR1K_TTMR_MODE;
    uint32_t changed = port->latest.mode ^ port->before.mode;
    bool same_mode = !(changed & CYCLET_OR1K_TTMR_MODE);
    bool continuous = same_mode && mode == CYCLET_OR1K_TTMR_CONTINUOUS;

    if (same_mode && mode == CYCLET_OR1K_TTMR_RESTART && !(changed & CYCLET_OR1K_TTMR_PERIOD))
        return review_restarting(port, count);
    if (cyclet_or1k_went_back(port->before.count, port->latest.count)) {
        *count = port->latest.count <= CYCLET_OR1K_TTMR_PERIOD ? port->latest.count : 0;
        /* Whoever did it once may do it again, between two reads that show nothing. */
        port->rewound |= continuous;
        port->wary |= continuous;
    }
    return continuous && !port->rewound ? 0 : CYCLET_FLAG_STOPPED;
}
