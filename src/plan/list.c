/* An event list, into events, ratios and groups.
 *
 *   list  = (item | '{' items '}' options) separated by ','
 *   item  = [label '='] (term | term '/' term | metric options | "all" options)
 *
 * It is read twice: first to find faults and to count, then to store. */
#include "plan.h"

#define MAX_LIST 16384

struct parser {
    struct cyclet_plan *plan;
    const struct cyclet_target *target;
    const struct cyclet_words *words;
    struct cyclet_fault *fault;
    bool storing;
    bool lenient;     /* drop what is unavailable, as the default list and "all" do */
    bool grouped;     /* inside braces */
    unsigned options; /* of the braces */
    char *text;       /* room for the names that no table has */
    size_t text_size;
    unsigned items, pinned;
};

static const struct cyclet_slice nothing = {NULL, 0};

static struct cyclet_slice whole(const char *text)
{
    return (struct cyclet_slice){text, text ? cyclet_length(text) : 0};
}

static size_t find(struct cyclet_slice text, char c)
{
    size_t i = 0;

    while (i < text.length && text.text[i] != c)
        i++;
    return i;
}

static struct cyclet_slice after(struct cyclet_slice text, size_t i)
{
    return i < text.length ? cyclet_trim(text.text + i + 1, text.length - i - 1) : nothing;
}

static void put(struct parser *p, char c)
{
    if (p->storing)
        p->text[p->text_size] = c;
    p->text_size++;
}

/* Copies a name, since the list need not last, and spells the modes after it. */
static const char *keep_name(struct parser *p, struct cyclet_slice name, unsigned options,
                             bool spaces)
{
    size_t start = p->text_size;
    char modes[CYCLET_MODES_TEXT];

    for (size_t i = 0; i < name.length; i++)
        if (spaces || (unsigned char)name.text[i] > ' ')
            put(p, name.text[i]);
    for (const char *mode = cyclet_modes_text(modes, options); *mode; mode++)
        put(p, *mode);
    put(p, '\0');
    return p->storing ? p->text + start : NULL;
}

static void add_member(struct parser *p, unsigned event)
{
    struct cyclet_plan *plan = p->plan;

    if (p->storing) {
        plan->members[plan->member_count] = (uint16_t)event;
        plan->groups[plan->group_count - 1].count++;
    }
    plan->member_count++;
}

static int add_group(struct parser *p, unsigned ratio)
{
    struct cyclet_plan *plan = p->plan;

    if (plan->group_count == CYCLET_MAX_GROUPS || plan->ratio_count == CYCLET_MAX_GROUPS)
        return cyclet_fault(p->fault, CYCLET_ERR_SYNTAX, "more than 32 groups and metrics",
                            nothing);
    if (p->grouped)
        return 0;
    if (p->storing)
        plan->groups[plan->group_count] =
            (struct cyclet_group){plan->member_count, 0, (uint16_t)ratio, 0};
    plan->group_count++;
    return 0;
}

/* Returns the event's position. `term` names it if no table does. */
static int add_event(struct parser *p, struct cyclet_event *event, struct cyclet_slice term,
                     struct cyclet_slice label)
{
    struct cyclet_plan *plan = p->plan;
    unsigned at = p->storing ? 0 : plan->event_count;

    if (label.length)
        event->name = keep_name(p, label, 0, true);
    else if (!event->name || (event->options & CYCLET_MODES))
        event->name = keep_name(p, event->name ? whole(event->name) : term, event->options, false);
    event->labelled = label.length;
    p->pinned += (event->options & CYCLET_PINNED) != 0;

    for (; at < plan->event_count; at++) {
        struct cyclet_event *listed = &plan->events[at];

        if (!cyclet_event_alike(listed, event) ||
            ((listed->options ^ event->options) & CYCLET_MODES))
            continue;
        if (event->labelled && listed->labelled && !cyclet_string_equal(listed->name, event->name))
            return cyclet_fault(p->fault, CYCLET_ERR_SYNTAX, "one event has two labels", label);
        if (event->labelled) {
            listed->name = event->name;
            listed->labelled = true;
        }
        listed->options |= event->options;
        break;
    }
    if (at == plan->event_count) {
        if (at == CYCLET_MAX_EVENTS)
            return cyclet_fault(p->fault, CYCLET_ERR_SYNTAX, "more than 512 events", nothing);
        if (p->storing)
            cyclet_copy(&plan->events[at], event, sizeof *event);
        plan->event_count++;
    }
    if (p->grouped)
        add_member(p, at);
    return (int)at;
}

static void admit(struct parser *p, struct cyclet_event *event, unsigned options)
{
    event->options = (uint8_t)(options | p->options);
    cyclet_event_admit(event, p->target);
}

static int read_term(struct parser *p, struct cyclet_event *event, struct cyclet_slice *term)
{
    unsigned options = cyclet_term_options(term);
    int error = cyclet_term_parse(event, p->target, *term, p->fault);

    if (!error)
        admit(p, event, options);
    return error;
}

/* The operands are (0 + 1) / 2; `used` has a bit for each one that is there. */
static int add_ratio(struct parser *p, const char *name, unsigned kind, unsigned used,
                     struct cyclet_event operands[3], const struct cyclet_slice terms[3])
{
    struct cyclet_plan *plan = p->plan;
    struct cyclet_ratio ratio = {name, NULL, {CYCLET_NONE, CYCLET_NONE, CYCLET_NONE}, 0};

    ratio.kind = (uint8_t)kind;
    ratio.note = used ? NULL : "not a metric of this CPU";
    for (unsigned i = 0; i < 3; i++)
        if ((used >> i & 1) && !operands[i].counters)
            ratio.note = "an event that it needs is unavailable";
    if (ratio.note && p->lenient)
        return 0;

    int at = add_group(p, plan->ratio_count);
    for (unsigned i = 0; i < 3 && at >= 0; i++) {
        if (!(used >> i & 1))
            continue;
        at = add_event(p, &operands[i], terms ? terms[i] : nothing, nothing);
        ratio.operands[i] = (uint16_t)at;
        if (at >= 0 && !p->grouped && !ratio.note)
            add_member(p, (unsigned)at);
    }
    if (at < 0)
        return at;
    for (unsigned i = 0; p->storing && i < plan->ratio_count; i++) {
        const struct cyclet_ratio *listed = &plan->ratios[i];

        if (cyclet_name_equal(whole(name), listed->name) && listed->operands[0] == ratio.operands[0] &&
            listed->operands[1] == ratio.operands[1] && listed->operands[2] == ratio.operands[2]) {
            if (!p->grouped)
                plan->group_count--;
            return 0;
        }
    }
    if (p->storing)
        cyclet_copy(&plan->ratios[plan->ratio_count], &ratio, sizeof ratio);
    plan->ratio_count++;
    return 0;
}

static const struct cyclet_formula *find_formula(const struct cyclet_formula *formula,
                                                 struct cyclet_slice name)
{
    for (; formula->name; formula++)
        if (cyclet_name_equal(name, formula->name))
            return formula;
    return NULL;
}

/* Returns 1 if `name` is no metric. */
static int add_metric(struct parser *p, struct cyclet_slice name, unsigned options,
                      struct cyclet_slice label)
{
    const struct cyclet_formula *formula = find_formula(p->words->metrics, name);
    struct cyclet_event operands[3];
    unsigned used = 0;

    if (!formula)
        formula = find_formula(cyclet_portable_metrics, name);
    for (unsigned i = 0; formula && i < 3; i++) {
        if (!formula->operands[i])
            continue;
        cyclet_event_named(&operands[i], p->words, formula->operands[i]);
        admit(p, &operands[i], options);
        used |= 1U << i;
    }
    for (unsigned i = 0; !formula && p->target->catalog[i]; i++)
        formula = find_formula(p->target->catalog[i]->metrics, name);
    if (!formula)
        return 1;

    const char *shown = formula->name;
    if (label.length)
        shown = keep_name(p, label, 0, true);
    else if ((options | p->options) & CYCLET_MODES)
        shown = keep_name(p, whole(shown), options | p->options, false);
    return add_ratio(p, shown, formula->kind, used, operands, NULL);
}

static int add_quotient(struct parser *p, struct cyclet_slice item, struct cyclet_slice label)
{
    size_t slash = find(item, '/');
    struct cyclet_slice terms[3] = {cyclet_trim(item.text, slash), {0}, after(item, slash)};
    struct cyclet_event operands[3];
    int error = read_term(p, &operands[0], &terms[0]);

    if (!error)
        error = read_term(p, &operands[2], &terms[2]);
    if (error)
        return error;
    return add_ratio(p, keep_name(p, label.length ? label : item, 0, label.length),
                     CYCLET_KIND_RATIO, 5, operands, terms);
}

static int add_all(struct parser *p, unsigned options)
{
    struct cyclet_event event;
    int at = 0;

    for (unsigned id = p->target->cpu->first_event; at >= 0 && cyclet_own_name(p->words, id);
         id++) {
        cyclet_event_named(&event, p->words, id);
        admit(p, &event, options);
        if (event.counters)
            at = add_event(p, &event, nothing, nothing);
    }
    return at;
}

/* Returns a negative error, or anything else. */
static int add_item(struct parser *p, struct cyclet_slice item)
{
    struct cyclet_slice label = {NULL, 0};
    size_t equals = find(item, '=');
    struct cyclet_event event;

    p->items++;
    if (equals < item.length) {
        label = cyclet_trim(item.text, equals);
        if (!label.length)
            return cyclet_fault(p->fault, CYCLET_ERR_SYNTAX, "a label is missing", item);
        item = after(item, equals);
    }
    if (find(item, '/') < item.length)
        return add_quotient(p, item, label);

    struct cyclet_slice name = {item.text, item.length};
    unsigned options = cyclet_term_options(&name);
    if (cyclet_name_equal(name, "all") && !label.length)
        return add_all(p, options);
    int error = add_metric(p, name, options, label);
    if (error <= 0)
        return error;
    /* Time is shown wherever cycles are and the clock is known. */
    if (cyclet_name_equal(name, "time") && !label.length)
        item = whole("cycles");
    error = read_term(p, &event, &item);
    if (error || (p->lenient && !event.counters))
        return error;
    return add_event(p, &event, item, label);
}

/* Items between commas. Empty ones are passed over, as after a trailing comma. */
static int add_items(struct parser *p, struct cyclet_slice items)
{
    while (items.length) {
        size_t comma = find(items, ',');
        struct cyclet_slice item = cyclet_trim(items.text, comma);

        if (find(item, '{') < item.length || find(item, '}') < item.length)
            return cyclet_fault(p->fault, CYCLET_ERR_SYNTAX, "a brace is out of place", item);
        int error = item.length ? add_item(p, item) : 0;
        if (error < 0)
            return error;
        items = after(items, comma);
    }
    return 0;
}

/* `text` runs from '{' to the end of the options, and `close` is where '}' is. */
static int add_braces(struct parser *p, struct cyclet_slice text, size_t close)
{
    if (close == text.length)
        return cyclet_fault(p->fault, CYCLET_ERR_SYNTAX, "'}' is missing", text);

    struct cyclet_slice rest = after(text, close);
    p->options = cyclet_term_options(&rest);
    if (rest.length)
        return cyclet_fault(p->fault, CYCLET_ERR_SYNTAX, "only :u, :k, :h or :D may follow '}'",
                            rest);
    int error = add_group(p, CYCLET_NONE);
    p->grouped = true;
    if (!error)
        error = add_items(p, cyclet_trim(text.text + 1, close - 1));
    p->grouped = false;
    p->options = 0;
    return error;
}

static int read_list(struct parser *p, struct cyclet_slice list)
{
    struct cyclet_plan *plan = p->plan;

    plan->event_count = plan->ratio_count = plan->group_count = plan->member_count = 0;
    p->text_size = 0;
    while (list.length) {
        size_t close = list.text[0] == '{' ? find(list, '}') : 0;
        size_t end =
            close + find((struct cyclet_slice){list.text + close, list.length - close}, ',');
        struct cyclet_slice part = cyclet_trim(list.text, end);
        int error = close ? add_braces(p, part, close) : add_items(p, part);

        if (error)
            return error;
        list = after(list, end);
    }
    return 0;
}

static const char *name_at(const struct cyclet_plan *plan, unsigned i)
{
    return i < plan->event_count ? plan->events[i].name : plan->ratios[i - plan->event_count].name;
}

/* Reports are keyed by name. */
static int check_names_differ(const struct cyclet_plan *plan, struct cyclet_fault *fault)
{
    unsigned count = (unsigned)plan->event_count + plan->ratio_count;

    for (unsigned i = 0; i < count; i++) {
        if (i < plan->event_count && !plan->events[i].labelled)
            continue;
        struct cyclet_slice name = whole(name_at(plan, i));
        for (unsigned other = 0; other < count; other++)
            if (other != i && cyclet_name_equal(name, name_at(plan, other)))
                return cyclet_fault(fault, CYCLET_ERR_SYNTAX, "two events have this name", name);
    }
    return 0;
}

int cyclet_list_parse(struct cyclet_plan *plan, const struct cyclet_target *target,
                      const char *list, struct cyclet_arena *arena, struct cyclet_fault *fault)
{
    struct parser p;

    cyclet_clear(&p, sizeof p);
    cyclet_clear(plan, sizeof *plan);
    p.plan = plan;
    p.target = target;
    p.words = cyclet_cpu_names(target);
    p.fault = fault;
    p.lenient = !list;

    struct cyclet_slice text = whole(list ? list : p.words->defaults);
    if (text.length > MAX_LIST)
        return cyclet_fault(fault, CYCLET_ERR_SYNTAX, "longer than 16384 bytes", nothing);
    text = cyclet_trim(text.text, text.length);
    int error = read_list(&p, text);
    if (!error && p.lenient && !plan->event_count) {
        p.lenient = false; /* so that the failure names an event and its cause */
        error = read_list(&p, text);
    }
    if (error)
        return error;
    if (!p.items)
        return cyclet_fault(fault, CYCLET_ERR_SYNTAX, "it names no event", nothing);

    plan->hint = (1 + p.pinned) * plan->event_count + plan->ratio_count + p.text_size / 128;
    plan->events = cyclet_arena_take(arena, plan->event_count * sizeof *plan->events);
    plan->ratios = cyclet_arena_take(arena, plan->ratio_count * sizeof *plan->ratios);
    plan->groups = cyclet_arena_take(arena, plan->group_count * sizeof *plan->groups);
    plan->members = cyclet_arena_take(arena, plan->member_count * sizeof *plan->members);
    p.text = cyclet_arena_take(arena, p.text_size);
    if (!plan->events || !plan->ratios || !plan->groups || !plan->members || !p.text)
        return cyclet_fault(fault, CYCLET_ERR_MEMORY, NULL, nothing);

    p.storing = true;
    error = read_list(&p, text);
    return error ? error : check_names_differ(plan, fault);
}
