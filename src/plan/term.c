/* One event as a list spells it: a name, a raw code or a sum, and the options after it. */
#include "plan.h"

/* Between the portable constants and any CPU's own. */
#define RAW_ON_COUNTER 512

/* In a CPU's list of names, each is followed by its caveat. */
static const char *caveat_of(const char *name)
{
    return cyclet_skip_strings(name, 1);
}

static const char *next_name(const char *name)
{
    return cyclet_skip_strings(name, 2);
}

const struct cyclet_words *cyclet_cpu_names(const struct cyclet_target *target)
{
    const struct cyclet_words *const *words = target->catalog;

    while ((*words)->cpu != target->cpu && words[1])
        words++;
    return *words;
}

const char *cyclet_own_name(const struct cyclet_words *words, unsigned id)
{
    unsigned at = words->cpu->first_event;

    for (const char *name = words->names; *name; name = next_name(name), at++)
        if (at == id)
            return name;
    return NULL;
}

unsigned cyclet_own_find(const struct cyclet_words *words, const struct cyclet_slice *typed)
{
    unsigned id = words->cpu->first_event;

    for (const char *name = words->names; *name; name = next_name(name), id++)
        if (cyclet_name_equal(*typed, name))
            return id;
    return 0;
}

void cyclet_event_named(struct cyclet_event *event, const struct cyclet_words *words, unsigned id)
{
    struct cyclet_slice own;

    cyclet_event_init(event, words->cpu, id);
    event->name = cyclet_portable_name(event->portable);
    cyclet_slice_of(&own, cyclet_own_name(words, event->id));
    if (!own.text)
        return;
    if (id != event->portable && !cyclet_name_equal(own, event->name))
        event->name = own.text;
    if (*caveat_of(own.text))
        event->note = caveat_of(own.text);
}

unsigned cyclet_term_options(struct cyclet_slice *term)
{
    unsigned options = 0;
    unsigned letters = 0;

    for (size_t i = term->length; i--;) {
        char c = cyclet_lower(term->text[i]);
        unsigned bit = 0;

        while (bit < 4 && c != "ukhd"[bit]) /* from CYCLET_USER to CYCLET_PINNED */
            bit++;
        if (bit < 4) {
            letters |= 1U << bit;
        } else if (c == ':' && letters) {
            options |= letters;
            letters = 0;
            *term = cyclet_trim(term->text, i);
        } else if (c != ' ' && c != '\t') {
            break;
        }
    }
    return options;
}

/* Returns 1 for a number, 0 for other text, or an error for a number that may not fit 32 bits. */
static int read_number(const char *text, const char *end, unsigned base, uint32_t *value)
{
    int result = text != end;

    for (*value = 0; text != end; text++) {
        unsigned digit = 0;

        while (cyclet_lower(*text) != cyclet_digit(digit))
            if (++digit == base)
                return 0;
        if (*value >> 28)
            result = CYCLET_ERR_ARGUMENT;
        *value = *value * base + digit;
    }
    return result;
}

/* Reads "r1a", "r0x1a", or "r1a@3" for CPUs on which a code's meaning depends on the counter.
 * Returns what a port's `parse` would. `*id` is set for a code that names its counter. */
static int read_raw(const struct cyclet_slice *name, const struct cyclet_cpu *cpu,
                    struct cyclet_row *raw, unsigned *id)
{
    const char *code = name->text + 1;
    const char *end = name->text + name->length;
    const char *at = code;
    uint32_t counter;

    if (cyclet_lower(*name->text) != 'r')
        return 0;
    while (at != end && *at != '@')
        at++;
    if (at - code > 2 && code[0] == '0' && cyclet_lower(code[1]) == 'x')
        code += 2;
    if (at != end) {
        if (read_number(at + 1, end, 10, &counter) <= 0)
            return 0;
        raw->counters = counter < 32 ? cpu->counters & UINT32_C(1) << counter : 0;
        *id = RAW_ON_COUNTER + counter;
    }

    int result = read_number(code, at, 16, &raw->code);
    return result && (raw->code & ~cpu->raw_bits) ? CYCLET_ERR_ARGUMENT : result;
}

/* A raw code is the table's event if it can mean nothing else, and is trusted no further than the
 * events that it selects. */
static void init_raw(struct cyclet_event *event, const struct cyclet_words *words,
                     const struct cyclet_row *raw, unsigned raw_id)
{
    const struct cyclet_cpu *cpu = words->cpu;
    unsigned id = cpu->first_event - 1U;

    cyclet_clear(event, sizeof *event);
    event->id = (uint16_t)raw_id;
    event->code = raw->code;
    event->counters = raw->counters;
    event->flags = raw->trust == CYCLET_TRUST_SOUND ? 0 : CYCLET_FLAG_DOUBTFUL;
    for (const struct cyclet_row *row = cpu->rows; row->counters; row++) {
        bool selected = cpu->sums ? row->code & raw->code : row->code == raw->code;

        id += !row->again;
        if (!selected || !(row->counters & raw->counters))
            continue;
        if (row->trust != CYCLET_TRUST_SOUND) {
            event->note = caveat_of(cyclet_own_name(words, id));
            event->flags = CYCLET_FLAG_DOUBTFUL;
        }
        if (row->trust == CYCLET_TRUST_DEAD) {
            event->counters = 0;
            return;
        }
        if (row->code == raw->code && row->counters == raw->counters && !row->again &&
            !row[1].again) {
            event->id = (uint16_t)id;
            event->row = row;
        }
    }
}

/* An event that another CPU of this port has is known, though lacking here. */
static bool init_foreign(struct cyclet_event *event, const struct cyclet_target *target,
                         const struct cyclet_slice *name)
{
    for (uint32_t i = 0; target->catalog[i]; i++) {
        unsigned id = cyclet_own_find(target->catalog[i], name);

        if (id) {
            cyclet_event_init(event, target->cpu, CYCLET_NO_EVENT);
            event->code = (i + 1) << 16 | id; /* tells it from other such events */
            event->name = cyclet_own_name(target->catalog[i], id);
            return true;
        }
    }
    return false;
}

static const char *hint_for(const struct cyclet_slice *name)
{
    for (size_t i = 0; i < name->length; i++) {
        char c = name->text[i];

        if (c == ' ' || c == ';' || c == '\n')
            return "separate events with commas";
        if (c == ':')
            return "the options are :u, :k, :h and :D";
        if (c & 0x80)
            return "it has a character that is not ASCII";
    }
    return NULL;
}

/* Returns 0, or an error and its reason. */
static int parse_name(struct cyclet_event *event, const struct cyclet_target *target,
                      const struct cyclet_slice *typed, const char **reason)
{
    const struct cyclet_words *words = cyclet_cpu_names(target);
    struct cyclet_slice *name = &(struct cyclet_slice){typed->text, typed->length};
    char room[CYCLET_CMSIS_TEXT];

    cyclet_drop_cmsis_prefix(name, room);

    unsigned id = cyclet_own_find(words, name);
    if (!name->length) {
        *reason = "an event's name is missing";
        return CYCLET_ERR_SYNTAX;
    }
    if (!id)
        id = cyclet_portable_find(*name);
    if (id) {
        cyclet_event_named(event, words, id);
        return 0;
    }

    struct cyclet_row raw = {0, target->cpu->raw_counters, CYCLET_TRUST_SOUND, 0, {0}};
    int claimed = words->parse ? words->parse(name->text, name->length, &raw) : 0;
    if (!claimed)
        claimed = read_raw(name, target->cpu, &raw, &id);
    if (claimed > 0 && raw.counters) {
        init_raw(event, words, &raw, id);
        return 0;
    }
    if (!claimed) {
        id = cyclet_alias_find(words, *name);
        if (id)
            cyclet_event_named(event, words, id);
        /* What this CPU lacks keeps the name by which another of the port has it. */
        if ((id && event->counters) || init_foreign(event, target, name) || id)
            return 0;
    }
    *reason = claimed ? "not a code that this CPU takes" : hint_for(name);
    return CYCLET_ERR_UNKNOWN;
}

static void add_to_sum(struct cyclet_event *sum, const struct cyclet_event *part, bool sums)
{
    bool refused = sum->counters && part->counters && (!sums || !(sum->counters & part->counters));

    if (refused)
        sum->note = "this CPU cannot sum these events on one counter";
    else if (sum->counters && part->note && (!sum->note || !part->counters))
        sum->note = part->note;
    sum->counters = refused ? 0 : sum->counters & part->counters;
    sum->code = sums ? sum->code | part->code : sum->code * 31 + part->code + part->id;
    sum->flags |= part->flags;
    if (sum->note)
        sum->flags |= CYCLET_FLAG_DOUBTFUL;
    sum->name = NULL;
    sum->row = NULL;
    sum->id = 0;
    sum->portable = 0;
}

int cyclet_term_parse(struct cyclet_event *event, const struct cyclet_target *target,
                      struct cyclet_slice term, struct cyclet_fault *fault)
{
    struct cyclet_event part;
    struct cyclet_slice name;

    for (struct cyclet_event *next = event;; next = &part) {
        bool more = cyclet_cut(&term, '+', &name);
        const char *reason;
        int error = parse_name(next, target, &name, &reason);

        if (error)
            return cyclet_fault_at(fault, error, reason, &name);
        if (next != event)
            add_to_sum(event, next, target->cpu->sums);
        if (!more)
            return 0;
    }
}

int cyclet_term_find(const struct cyclet_plan *plan, const struct cyclet_target *target,
                     const char *text)
{
    struct cyclet_slice term = cyclet_trim(text, cyclet_length(text));
    unsigned modes = cyclet_term_options(&term) & CYCLET_MODES;
    struct cyclet_event wanted;
    struct cyclet_fault fault;
    int found = CYCLET_ERR_NOT_FOUND;
    unsigned candidates = 0;

    if (cyclet_term_parse(&wanted, target, term, &fault))
        return fault.error;
    for (int i = 0; i < plan->event_count; i++) {
        if (!cyclet_event_alike(&plan->events[i], &wanted))
            continue;
        if ((plan->events[i].options & CYCLET_MODES) == modes)
            return i;
        found = i;
        candidates++;
    }
    /* "loads" finds "loads:u" where that is not ambiguous. */
    return !modes && candidates == 1 ? found : CYCLET_ERR_NOT_FOUND;
}
