/* The self-test's walk through the event table, and its report. */
#include "selftest.h"

#include "../base/arith.h"
#include "../output/line.h"
#include "../session/error.h"

#define VERDICTS (CYCLET_VERDICT_EXACT + 1)

/* Where the columns begin. */
#define COUNTER_AT 29
#define CODE_AT 32
#define VERDICT_AT 43
#define FIGURES_AT 52
#define FIGURE_WIDTH 5

static const char verdict_names[VERDICTS][10] = {"dead", "wrong", "untested", "plausible", "exact"};

struct test {
    struct cyclet_printer printer;
    struct cyclet_unit unit;
    struct cyclet_target target;
    struct cyclet_probe probe;
    struct cyclet_event event;
    struct cyclet_findings found;
    const char *name;
    const char *refusal; /* of the event before */
    unsigned tally[VERDICTS];
    int contradictions;
};

static void put_figure(struct cyclet_line *out, unsigned place, uint64_t count)
{
    char text[CYCLET_DIGITS];
    bool thousands = count >= 10000;
    const char *digits = cyclet_digits(text, thousands ? cyclet_scale(count, 1, 1000) : count, 10);

    cyclet_put_char(out, ' ');
    cyclet_pad(out, FIGURES_AT + FIGURE_WIDTH * (place + 1) - (unsigned)cyclet_length(digits) -
                        thousands);
    cyclet_put(out, digits);
    cyclet_put(out, thousands ? "k" : "");
}

/* Goes on from the first column. */
static void put_result(struct test *test, enum cyclet_verdict verdict)
{
    struct cyclet_line *out = &test->printer.line;

    if (out->column >= COUNTER_AT)
        cyclet_line_end(out);
    cyclet_pad(out, COUNTER_AT);
    cyclet_put_number(out, test->probe.counter);
    cyclet_pad(out, CODE_AT);
    cyclet_put(out, "0x");
    cyclet_put_hex(out, test->probe.code);
    cyclet_pad(out, VERDICT_AT);
    cyclet_put(out, verdict_names[verdict]);
    for (unsigned i = 0; test->found.sure && i < CYCLET_KERNELS; i++)
        put_figure(out, i, test->found.kernels[i] < 0 ? 0 : (uint64_t)test->found.kernels[i]);
    put_figure(out, CYCLET_KERNELS, test->found.stress);
    cyclet_line_end(out);
}

static void put_remark(struct test *test, const char *remark)
{
    cyclet_put(&test->printer.line, "  ");
    cyclet_put_words(&test->printer.line, remark);
    cyclet_line_end(&test->printer.line);
}

static enum cyclet_verdict try_code(struct test *test, unsigned counter, uint32_t code)
{
    test->probe.counter = counter;
    test->probe.code = code;
    test->probe.shared = test->unit.shared >> counter & 1;
    cyclet_probe_run(&test->probe, &test->found);
    return cyclet_judge(&test->event, &test->probe, &test->found);
}

/* The code that another CPU of the port has for the event on this counter; else `own`. */
static uint32_t rival_code(const struct test *test, const struct cyclet_words *rival,
                           unsigned counter, uint32_t own)
{
    const char *name;

    for (unsigned id = rival->cpu->first_event; (name = cyclet_own_name(rival, id)); id++) {
        struct cyclet_event event;

        if (!cyclet_string_equal(name, test->name))
            continue;
        cyclet_event_init(&event, rival->cpu, id);
        if (event.counters >> counter & 1)
            return cyclet_event_code(&event, counter);
    }
    return own;
}

/* A doubtful code may be one that sources disagree on, and then a sister core's may do better. */
static void try_rivals(struct test *test, unsigned counter, uint32_t own)
{
    for (const struct cyclet_words *const *rival = cyclet_port_catalog; *rival; rival++) {
        uint32_t code = rival_code(test, *rival, counter, own);
        uint32_t set = UINT32_C(1) << counter;

        if (code == own || test->target.check(code, 0, &set))
            continue;
        enum cyclet_verdict verdict = try_code(test, counter, code);
        if (verdict < CYCLET_VERDICT_PLAUSIBLE || cyclet_lookalike(&test->event, &test->found))
            continue;
        cyclet_put(&test->printer.line, "  with the code of ");
        cyclet_put(&test->printer.line, (*rival)->cpu->name);
        put_result(test, verdict);
        return;
    }
}

static void report(struct test *test, const struct cyclet_row *row, enum cyclet_verdict verdict)
{
    bool listed_dead = row->trust == CYCLET_TRUST_DEAD;

    test->tally[verdict]++;
    cyclet_put(&test->printer.line, test->name);
    put_result(test, verdict);
    if (listed_dead ? verdict > CYCLET_VERDICT_UNTESTED : verdict < CYCLET_VERDICT_UNTESTED) {
        test->contradictions++;
        put_remark(test, listed_dead ? "! the table has it as dead" : "! the table offers it");
    }
    if (row->trust != CYCLET_TRUST_DOUBTFUL)
        return;

    const char *lookalike = cyclet_lookalike(&test->event, &test->found);
    if (lookalike) {
        cyclet_put(&test->printer.line, "  it counts exactly like ");
        cyclet_put(&test->printer.line, lookalike);
        cyclet_line_end(&test->printer.line);
    } else if (verdict == CYCLET_VERDICT_PLAUSIBLE) {
        put_remark(test, test->name + cyclet_length(test->name) + 1);
    }
    if (lookalike || verdict < CYCLET_VERDICT_PLAUSIBLE)
        try_rivals(test, test->probe.counter, row->code);
}

/* On its first counter. An exact event also vouches for the others: only one that differs is shown.
 * Returns why the row cannot be tried, or NULL. */
static const char *try_row(struct test *test, const struct cyclet_row *row)
{
    uint32_t counters = row->counters & test->unit.present;
    bool first = true;

    if (!counters)
        return test->unit.missing ? test->unit.missing : "this chip has no counter for it";

    const char *refusal = test->target.check(row->code, 0, &counters);
    for (unsigned counter = 0; !refusal && counter < CYCLET_PORT_COUNTERS; counter++) {
        if (!(counters >> counter & 1))
            continue;
        enum cyclet_verdict verdict = try_code(test, counter, row->code);

        if (first || verdict != CYCLET_VERDICT_EXACT)
            report(test, row, verdict);
        if (first && verdict != CYCLET_VERDICT_EXACT)
            break;
        first = false;
    }
    return refusal;
}

static void try_event(struct test *test)
{
    const struct cyclet_row *row = test->event.row;
    const char *refusal = NULL;
    bool tried = false;

    do {
        refusal = try_row(test, row);
        tried |= !refusal;
    } while ((++row)->again);

    const char *previous = test->refusal;
    test->refusal = tried ? NULL : refusal;
    if (tried)
        return;
    test->tally[CYCLET_VERDICT_UNTESTED]++;
    cyclet_put(&test->printer.line, test->name);
    cyclet_put_char(&test->printer.line, ' ');
    cyclet_pad(&test->printer.line, COUNTER_AT);
    cyclet_put_words(&test->printer.line, "untested: ");
    cyclet_put_words(&test->printer.line, refusal == previous ? "likewise" : refusal);
    cyclet_line_end(&test->printer.line);
}

/* Takes the workload for the event in hand, if there is one. Fails if any names no event. */
static int pick_workload(struct test *test, const struct cyclet_workload *workload)
{
    test->probe.workload = NULL;
    for (; workload && workload->event; workload++) {
        struct cyclet_slice name = cyclet_trim(workload->event, cyclet_length(workload->event));
        struct cyclet_event event;
        struct cyclet_fault fault;

        if (cyclet_term_parse(&event, &test->target, name, &fault) ||
            (!workload->run && cyclet_fault(&fault, CYCLET_ERR_ARGUMENT, "it has no code", name)))
            return cyclet_fail_with(&fault);
        if (event.id == test->event.id)
            test->probe.workload = workload->run;
    }
    return 0;
}

static void put_test_heading(struct test *test)
{
    struct cyclet_line *out = &test->printer.line;

    cyclet_put(out, "cyclet " CYCLET_VERSION " self-test on ");
    cyclet_put(out, test->unit.cpu->name);
    cyclet_put(out, " (");
    cyclet_put_words(out, test->unit.source);
    cyclet_put(out, ")");
    cyclet_line_end(out);
    cyclet_put(out,
               "event                  counter  code       verdict    nop   ld   st loop  mix");
    cyclet_line_end(out);
}

static void put_summary(struct test *test)
{
    for (unsigned verdict = VERDICTS; verdict--;) {
        cyclet_put_number(&test->printer.line, test->tally[verdict]);
        cyclet_put_char(&test->printer.line, ' ');
        cyclet_put(&test->printer.line, verdict_names[verdict]);
        cyclet_put(&test->printer.line, verdict ? ", " : "; ");
    }
    cyclet_put_number(&test->printer.line, (unsigned)test->contradictions);
    cyclet_put(&test->printer.line, " against the table");
    cyclet_line_end(&test->printer.line);
}

int cyclet_selftest(cyclet_sink sink, void *user, void *scratch, size_t size,
                    const struct cyclet_workload *workloads)
{
    struct test test;

    if (!sink || (size && !scratch))
        return CYCLET_ERR_ARGUMENT;
    (void)cyclet_joined_core();
    for (unsigned i = 0; i < CYCLET_CORES; i++)
        if (cyclet_core_is_measuring(&cyclet_cores[i]))
            return CYCLET_ERR_BUSY;
    cyclet_clear(&test, sizeof test);
    cyclet_printer_init(&test.printer, sink, user);
    cyclet_target_open(&test.target, &test.unit, cyclet_port_open);
    test.target.catalog = cyclet_port_catalog;
    test.probe.scratch = scratch;
    test.probe.size = size;

    int error = pick_workload(&test, workloads);
    if (error)
        return error;

    const struct cyclet_words *words = cyclet_cpu_names(&test.target);
    put_test_heading(&test);
    for (unsigned id = words->cpu->first_event; (test.name = cyclet_own_name(words, id)); id++) {
        cyclet_event_init(&test.event, words->cpu, id);
        (void)pick_workload(&test, workloads);
        try_event(&test);
    }
    put_summary(&test);
    if (test.unit.present)
        return test.contradictions;
    return cyclet_fail(CYCLET_ERR_UNAVAILABLE, test.unit.missing);
}
