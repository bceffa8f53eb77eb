#include "../test.h"

#include "../../../ports/common/readings.h"

#define SHARED 0x1U

struct fake fake;
static bool interrupted;

void fake_reset(void)
{
    fake = (struct fake){.cpu = &cyclet_cpu_fake,
                         .present = 0x3f,
                         .width = 64,
                         .mode = CYCLET_KERNEL,
                         .head = 3,
                         .body = 11,
                         .tail = 2};
    for (unsigned core = 0; core < CYCLET_CORES; core++)
        fake.counters[core][0] = (struct fake_counter){.code = 1, .running = true};
    interrupted = false;
}

static uint64_t full(void)
{
    return UINT64_MAX >> (64 - fake.width);
}

static struct fake_counter *counter_at(unsigned counter)
{
    assert_true(counter < CYCLET_PORT_COUNTERS && (fake.present >> counter & 1));
    return &fake.counters[fake.core][counter];
}

#define EACH_IN(set) \
    for (unsigned n = 0; n < 32; n++) \
        if ((set) >> n & 1)

static uint32_t signals_of(unsigned counter, uint32_t code)
{
    const uint32_t miss = 1U << FAKE_MISS;

    return counter != 5 ? code : code == FAKE_OTHER_MISS_CODE ? miss : code & ~miss;
}

void fake_count(enum fake_signal signal, uint64_t count)
{
    for (unsigned n = 0; n < CYCLET_PORT_COUNTERS; n++) {
        struct fake_counter *counter = &fake.counters[fake.core][n];
        unsigned modes = counter->options & (CYCLET_USER | CYCLET_KERNEL);

        if (!counter->running || !(signals_of(n, counter->code) >> signal & 1) ||
            (modes && !(modes & fake.mode)))
            continue;
        counter->value = (counter->value + count) & full();
        counter->unread += count;
    }
}

void fake_run(uint64_t steps)
{
    for (unsigned signal = 0; signal < FAKE_SIGNALS; signal++)
        fake_count(signal, steps * (signal + 1));
}

uintptr_t cyclet_port_lock(void)
{
    uintptr_t key = fake.masked;

    fake.masked = true;
    return key;
}

void cyclet_port_unlock(uintptr_t key)
{
    assert_true(fake.masked);
    fake.masked = key;
    if (key || interrupted || !fake.interrupt)
        return;
    interrupted = true;
    fake.interrupt();
    interrupted = false;
}

static uint32_t reading_after(uint32_t before, const struct fake_counter *counter)
{
    return cyclet_widen(before, (uint32_t)counter->value, (uint32_t)full());
}

uint32_t cyclet_port_read_first(struct cyclet_port *port, uint32_t set)
{
    uint32_t review = 0;

    assert_true(fake.masked);
    fake_run(fake.head + (fake.more_head ? fake.more_head() : 0));
    EACH_IN(set)
    {
        struct fake_counter *counter = counter_at(n);

        if (fake.witness && counter->unread > full())
            counter->doubts |= CYCLET_FLAG_WRAPPED;
        if (counter->doubts || counter->hidden)
            review |= 1U << n;
        counter->unread = 0;
        port->readings[n].first = reading_after(port->readings[n].last, counter);
        review |= cyclet_note_high(port->highs, n, (uint32_t)(counter->value >> 32));
    }
    fake_run(fake.body);
    return review;
}

void cyclet_port_read_last(struct cyclet_port *port, uint32_t set)
{
    assert_true(fake.masked);
    fake_run(fake.body);
    EACH_IN(set)
    {
        struct fake_counter *counter = counter_at(n);

        counter->unread = counter->hidden = counter->doubts = 0;
        port->readings[n].last = reading_after(port->readings[n].first, counter);
    }
    fake_run(fake.tail);
}

uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter, uint64_t *count)
{
    (void)port;
    *count += counter_at(counter)->hidden;
    return counter_at(counter)->doubts;
}

void cyclet_port_poll(struct cyclet_port *port, bool measuring)
{
    (void)port, (void)measuring;
    assert_true(fake.masked);
    fake.polls++;
}

uintptr_t cyclet_port_peek(unsigned counter)
{
    return (uintptr_t)counter_at(counter)->value;
}

unsigned cyclet_port_core(void)
{
    return fake.core;
}

void cyclet_port_open(struct cyclet_port *port, struct cyclet_unit *unit)
{
    (void)port;
    unit->cpu = fake.cpu;
    unit->source = "test counters";
    unit->present = fake.present;
    unit->shared = fake.cpu == &cyclet_cpu_fake ? SHARED : 0;
    unit->interrupts = 0x30;
    memset(unit->widths, (int)fake.width, sizeof unit->widths);
}

const char *cyclet_port_check(struct cyclet_port *port, uint32_t code, unsigned options,
                              uint32_t *counters)
{
    (void)port, (void)options;
    if (fake.cpu == &cyclet_cpu_open && code < COUNT(fake.fits))
        *counters &= fake.fits[code];
    return *counters && code ? NULL : "the fake refuses it";
}

static struct fake_counter *change(unsigned counter, bool allowed_if_shared)
{
    assert_true(fake.masked);
    assert_true(allowed_if_shared || fake.cpu != &cyclet_cpu_fake || !(SHARED >> counter & 1));
    fake.changes++;
    return counter_at(counter);
}

void cyclet_port_program(struct cyclet_port *port, unsigned counter, uint32_t code,
                         unsigned options)
{
    struct fake_counter *changed = change(counter, true);

    (void)port;
    assert_true(!changed->running || (SHARED >> counter & 1));
    changed->code = code;
    changed->options = options;
}

void cyclet_port_start(struct cyclet_port *port, uint32_t set)
{
    (void)port;
    EACH_IN(set)
    {
        change(n, true)->running = true;
    }
}

void cyclet_port_stop(struct cyclet_port *port, uint32_t set)
{
    (void)port;
    EACH_IN(set)
    {
        change(n, false)->running = false;
    }
}

uint64_t cyclet_port_read(struct cyclet_port *port, unsigned counter)
{
    (void)port;
    return counter_at(counter)->value;
}

void cyclet_port_write(struct cyclet_port *port, unsigned counter, uint64_t value)
{
    (void)port;
    assert_true(value <= full());
    change(counter, false)->value = value;
}
