/* One event as a list spells it: a name, a raw code or a sum, and the options after it. */
#include "plan.h"

/* Between the portable constants and any CPU's own. */
#define RAW_ON_COUNTER 512

static const char *next_name(const char *name)
{
    name += cyclet_length(name) + 1;
    return name + cyclet_length(name) + 1;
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

static unsigned find_own(const struct cyclet_words *words, struct cyclet_slice typed)
{
    unsigned id = words->cpu->first_event;

    for (const char *name = words->names; *name; name = next_name(name), id++)
        if (cyclet_name_equal(typed, name))
            return id;
    return 0;
}

void cyclet_event_named(struct cyclet_event *event, const struct cyclet_words *words, unsigned id)
{
    cyclet_event_init(event, words->cpu, id);

    const char *own = cyclet_own_name(words, event->id);
    const char *portable = cyclet_portable_name(event->portable);
    event->name = portable;
    if (!own)
        return;
    struct cyclet_slice name = {own, cyclet_length(own)};
    if (id != event->portable && !cyclet_name_equal(name, portable))
        event->name = own;
    if (own[name.length + 1])
        event->note = own + name.length + 1;
}

unsigned cyclet_term_options(struct cyclet_slice *term)
{
    unsigned options = 0;
    unsigned letters = 0;

    for (size_t i = term->length; i--;) {
        char c = cyclet_lower(term->text[i]);

        if (c == ':' && letters) {
            options |= letters;
            letters = 0;
            *term = cyclet_trim(term->text, i);
        } else if (c == 'u' || c == 'k' || c == 'h' || c == 'd') {
            letters |= c == 'u'   ? CYCLET_USER
                       : c == 'k' ? CYCLET_KERNEL
                       : c == 'h' ? CYCLET_HYPERVISOR
                                  : CYCLET_PINNED;
        } else if (c != ' ' && c != '\t') {
            break;
        }
    }
    return options;
}

/* Takes "@3" off a raw code, for CPUs on which a code's meaning depends on the counter. Else -1. */
static int read_counter(struct cyclet_slice *name)
{
    int counter = 0;

    for (size_t i = name->length, place = 1; i-- && place <= 100; place *= 10) {
        char c = name->text[i];

        if (c == '@' && place > 1) {
            name->length = i;
            return counter;
        }
        if (c < '0' || c > '9')
            break;
        counter += (c - '0') * (int)place;
    }
    return -1;
}

/* Whether the name is "r" and hex digits. *fits says whether they fit 32 bits. */
static bool read_raw(struct cyclet_slice name, uint32_t *code, bool *fits)
{
    size_t i = 1;

    if (name.length < 2 || cyclet_lower(name.text[0]) != 'r')
        return false;
    if (name.length > 3 && name.text[1] == '0' && cyclet_lower(name.text[2]) == 'x')
        i = 3;
    *fits = true;
    for (*code = 0; i < name.length; i++) {
        char c = cyclet_lower(name.text[i]);

        if ((c < '0' || c > '9') && (c < 'a' || c > 'f'))
            return false;
        *fits = *fits && !(*code >> 28);
        *code = *code << 4 | (uint32_t)(c <= '9' ? c - '0' : c - 'a' + 10);
    }
    return true;
}

/* A raw code is the table's event if it can mean nothing else, and is trusted no further than the
 * events that it selects. */
static void init_raw(struct cyclet_event *event, const struct cyclet_words *words,
                     const struct cyclet_row *raw)
{
    const struct cyclet_cpu *cpu = words->cpu;
    unsigned id = cpu->first_event - 1U;

    cyclet_clear(event, sizeof *event);
    event->code = raw->code;
    event->counters = raw->counters;
    event->flags = raw->trust == CYCLET_TRUST_SOUND ? 0 : CYCLET_FLAG_DOUBTFUL;
    for (const struct cyclet_row *row = cpu->rows; row->counters; row++) {
        bool selected = cpu->sums ? row->code & raw->code : row->code == raw->code;

        id += !row->again;
        if (!selected || !(row->counters & raw->counters))
            continue;
        if (row->trust != CYCLET_TRUST_SOUND) {
            const char *name = cyclet_own_name(words, id);

            event->note = name + cyclet_length(name) + 1;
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
                         struct cyclet_slice name)
{
    for (uint32_t i = 0; target->catalog[i]; i++) {
        unsigned id = find_own(target->catalog[i], name);

        if (id) {
            cyclet_event_init(event, target->cpu, CYCLET_NO_EVENT);
            event->code = (i + 1) << 16 | id; /* tells it from other such events */
            event->name = cyclet_own_name(target->catalog[i], id);
            return true;
        }
    }
    return false;
}

static const char *hint_for(struct cyclet_slice name)
{
    for (size_t i = 0; i < name.length; i++) {
        if (name.text[i] == ' ' || name.text[i] == ';' || name.text[i] == '\n')
            return "separate events with commas";
        if (name.text[i] == ':')
            return "the options are :u, :k, :h and :D";
        if (name.text[i] & 0x80)
            return "it has a character that is not ASCII";
    }
    return NULL;
}

static int parse_name(struct cyclet_event *event, const struct cyclet_target *target,
                      struct cyclet_slice name, struct cyclet_fault *fault)
{
    const struct cyclet_words *words = cyclet_cpu_names(target);
    unsigned portable = cyclet_portable_find(name);
    unsigned id = find_own(words, name);

    if (!name.length)
        return cyclet_fault(fault, CYCLET_ERR_SYNTAX, "an event's name is missing", name);
    if (id || portable) {
        cyclet_event_named(event, words, id ? id : portable);
        return 0;
    }

    struct cyclet_row raw = {0, target->cpu->raw_counters, CYCLET_TRUST_SOUND, 0, {0}};
    int claimed = words->parse ? words->parse(name.text, name.length, &raw) : 0;
    struct cyclet_slice code = {name.text, name.length};
    int counter = claimed ? -1 : read_counter(&code);
    bool fits = false;
    if (!claimed && read_raw(code, &raw.code, &fits))
        claimed = fits && !(raw.code & ~target->cpu->raw_bits) ? 1 : CYCLET_ERR_ARGUMENT;
    if (counter >= 0)
        raw.counters = counter < 32 ? target->cpu->counters & UINT32_C(1) << counter : 0;
    if (claimed > 0 && raw.counters) {
        init_raw(event, words, &raw);
        if (counter >= 0 && !event->id)
            event->id = (uint16_t)(RAW_ON_COUNTER + counter);
        return 0;
    }
    if (claimed)
        return cyclet_fault(fault, CYCLET_ERR_UNKNOWN, "not a code that this CPU takes", name);
    if (init_foreign(event, target, name))
        return 0;
    return cyclet_fault(fault, CYCLET_ERR_UNKNOWN, hint_for(name), name);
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
    size_t start = 0;

    for (size_t i = 0; i <= term.length; i++) {
        if (i < term.length && term.text[i] != '+')
            continue;
        struct cyclet_event part;
        int error = parse_name(start ? &part : event, target,
                               cyclet_trim(term.text + start, i - start), fault);
        if (error)
            return error;
        if (start)
            add_to_sum(event, &part, target->cpu->sums);
        start = i + 1;
    }
    return 0;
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
