/* An event list, into events, ratios and groups.
 *
 *   list  = (item | '{' items '}' options) separated by ','
 *   item  = [label '='] (term | term '/' term | metric options | "all" options)
 *
 * It is read twice: first to find faults and to count, then to store. */
#include "plan.h"

#define MAX_LIST 16384

struct parser {
    bool storing;
    bool lenient;   /* drop what is unavailable, as the default list does */
    bool grouped;   /* inside braces */
    bool has_items; /* the list names something */
    int error;      /* the first, which ends the reading */
    struct cyclet_plan *plan;
    const struct cyclet_target *target;
    const struct cyclet_words *words;
    struct cyclet_fault *fault;
    unsigned group_options; /* those after the braces */
    unsigned pinned;        /* events */
    char *text;             /* room for the names that no table has */
    size_t text_size;

    /* What is being read. */
    struct cyclet_slice label; /* empty if there is none, or once it has been used */
    struct cyclet_slice term;  /* without its options */
    unsigned options;
    struct cyclet_event event;
};

/* `subject` may be NULL. */
static void syntax_error(struct parser *p, const char *reason, const struct cyclet_slice *subject)
{
    if (!p->error)
        p->error = cyclet_fault_at(p->fault, CYCLET_ERR_SYNTAX, reason, subject);
}

static void store_char(struct parser *p, char c)
{
    if (p->storing)
        p->text[p->text_size] = c;
    p->text_size++;
}

/* What reports will call an event or a ratio: its label, or else `known` or the term as it was
 * typed, with the modes after it. The list need not last, so what comes from it is copied. */
static const char *make_name(struct parser *p, const char *known)
{
    char room[CYCLET_MODES_TEXT];
    bool labelled = p->label.length;
    const char *modes = cyclet_modes_text(room, labelled ? 0 : p->options);
    const struct cyclet_slice *name = labelled ? &p->label : &p->term;
    size_t start = p->text_size;

    if (known && !labelled) {
        if (!*modes)
            return known;
        cyclet_slice_of(&p->term, known);
    }
    for (size_t i = 0; i < name->length; i++)
        if (labelled || (unsigned char)name->text[i] > ' ')
            store_char(p, name->text[i]);
    do
        store_char(p, *modes);
    while (*modes++);
    p->label.length = 0;
    return p->storing ? p->text + start : NULL;
}

/* Adds an event to the last group. */
static void add_member(struct parser *p, unsigned event)
{
    struct cyclet_plan *plan = p->plan;

    if (p->storing) {
        plan->members[plan->member_count] = (uint16_t)event;
        plan->groups[plan->group_count - 1].count++;
    }
    plan->member_count++;
}

/* Inside braces, a ratio's operands join the group that is open. */
static void add_group(struct parser *p, unsigned ratio)
{
    struct cyclet_plan *plan = p->plan;

    if (plan->group_count == CYCLET_MAX_GROUPS || plan->ratio_count == CYCLET_MAX_GROUPS)
        syntax_error(p, "more than 32 groups and metrics", NULL);
    if (p->grouped)
        return;
    if (p->storing)
        plan->groups[plan->group_count] =
            (struct cyclet_group){plan->member_count, 0, (uint16_t)ratio, 0};
    plan->group_count++;
}

/* Lists p->event, unless it is there already, and returns its position. */
static unsigned add_event(struct parser *p)
{
    struct cyclet_plan *plan = p->plan;
    struct cyclet_event *event = &p->event;
    struct cyclet_slice label = {p->label.text, p->label.length};
    unsigned at = p->storing ? 0 : plan->event_count;

    event->labelled = label.length;
    event->name = make_name(p, event->name);
    p->pinned += (event->options & CYCLET_PINNED) != 0;
    for (; at < plan->event_count; at++) {
        struct cyclet_event *listed = &plan->events[at];

        if (!cyclet_event_alike(listed, event) ||
            ((listed->options ^ event->options) & CYCLET_MODES))
            continue;
        if (event->labelled) {
            if (listed->labelled && !cyclet_string_equal(listed->name, event->name))
                syntax_error(p, "one event has two labels", &label);
            listed->name = event->name;
            listed->labelled = true;
        }
        listed->options |= event->options;
        break;
    }
    if (at == plan->event_count) {
        if (at == CYCLET_MAX_EVENTS)
            syntax_error(p, "more than 512 events", NULL);
        if (p->storing)
            cyclet_copy(&plan->events[at], event, sizeof *event);
        plan->event_count++;
    }
    if (p->grouped)
        add_member(p, at);
    return at;
}

/* Sets p->term and p->options. */
static void take_term(struct parser *p, const struct cyclet_slice *text)
{
    p->term.text = text->text;
    p->term.length = text->length;
    p->options = cyclet_term_options(&p->term) | p->group_options;
}

/* Sets p->event to a constant, or for 0 to p->term. Returns whether it can be counted. */
static bool read_event(struct parser *p, unsigned id)
{
    if (id)
        cyclet_event_named(&p->event, p->words, id);
    else if (!p->error)
        p->error = cyclet_term_parse(&p->event, p->target, p->term, p->fault);
    if (p->error)
        return false;
    p->event.options = (uint8_t)p->options;
    cyclet_event_admit(&p->event, p->target);
    return p->event.counters;
}

static bool is_repeated(const struct cyclet_plan *plan, const struct cyclet_ratio *ratio)
{
    struct cyclet_slice name;

    cyclet_slice_of(&name, ratio->name);
    for (unsigned i = 0; i < plan->ratio_count; i++) {
        const struct cyclet_ratio *listed = &plan->ratios[i];

        if (cyclet_name_equal(name, listed->name) && listed->operands[0] == ratio->operands[0] &&
            listed->operands[1] == ratio->operands[1] && listed->operands[2] == ratio->operands[2])
            return true;
    }
    return false;
}

/* Reads an operand of a table's formula, or else of the two `terms`. False if there is none. */
static bool read_operand(struct parser *p, const struct cyclet_formula *formula,
                         const struct cyclet_slice terms[2], unsigned i)
{
    unsigned id = formula ? formula->operands[i] : 0;

    if (formula ? !id : i == 1)
        return false;
    if (!formula)
        take_term(p, &terms[i / 2]);
    (void)read_event(p, id);
    return !p->error;
}

/* A ratio that has a note already is another CPU's, and gets no operands. */
static void add_ratio(struct parser *p, struct cyclet_ratio *ratio,
                      const struct cyclet_formula *formula, const struct cyclet_slice terms[2])
{
    struct cyclet_plan *plan = p->plan;
    unsigned operands = ratio->note ? 0 : 3;

    for (unsigned i = 0; i < operands; i++)
        if (read_operand(p, formula, terms, i) && !p->event.counters)
            ratio->note = "an event that it needs is unavailable";
    if (ratio->note && p->lenient)
        return;
    add_group(p, plan->ratio_count);
    for (unsigned i = 0; i < 3; i++) {
        ratio->operands[i] = CYCLET_NONE;
        if (i >= operands || !read_operand(p, formula, terms, i))
            continue;
        ratio->operands[i] = (uint16_t)add_event(p);
        if (!p->grouped && !ratio->note)
            add_member(p, ratio->operands[i]);
    }
    if (p->storing) {
        if (is_repeated(plan, ratio)) {
            plan->group_count = (uint16_t)(plan->group_count - !p->grouped);
            return;
        }
        cyclet_copy(&plan->ratios[plan->ratio_count], ratio, sizeof *ratio);
    }
    plan->ratio_count++;
}

/* The one that p->term names, or NULL. */
static const struct cyclet_formula *find_formula(const struct parser *p,
                                                 const struct cyclet_formula *formula)
{
    for (; formula->name; formula++)
        if (cyclet_name_equal(p->term, formula->name))
            return formula;
    return NULL;
}

/* False if the item is neither a metric nor a quotient. */
static bool add_if_ratio(struct parser *p, const struct cyclet_slice *item)
{
    struct cyclet_slice terms[2] = {{NULL, 0}, {item->text, item->length}};
    const struct cyclet_formula *formula = NULL;
    struct cyclet_ratio ratio;

    cyclet_clear(&ratio, sizeof ratio);
    if (cyclet_cut(&terms[1], '/', &terms[0])) {
        p->term.text = item->text; /* the name has each side's own options */
        p->term.length = item->length;
        p->options = 0;
        ratio.kind = CYCLET_KIND_RATIO;
    } else {
        formula = find_formula(p, p->words->metrics);
        if (!formula)
            formula = find_formula(p, cyclet_portable_metrics);
        for (const struct cyclet_words *const *cpu = p->target->catalog; !formula; cpu++) {
            if (!*cpu)
                return false;
            formula = find_formula(p, (*cpu)->metrics);
            ratio.note = "not a metric of this CPU";
        }
        ratio.kind = formula->kind;
        ratio.name = formula->name;
    }
    ratio.name = make_name(p, ratio.name);
    add_ratio(p, &ratio, formula, terms);
    return true;
}

static void add_item(struct parser *p, struct cyclet_slice *item)
{
    struct cyclet_slice whole = {item->text, item->length};

    p->has_items = true;
    for (size_t i = 0; i < item->length; i++)
        if (item->text[i] == '{' || item->text[i] == '}')
            syntax_error(p, "a brace is out of place", item);
    if (!cyclet_cut(item, '=', &p->label)) {
        p->label.length = 0;
        item = &whole;
    } else if (!p->label.length) {
        syntax_error(p, "a label is missing", &whole);
    }
    take_term(p, item);
    if (!p->label.length && cyclet_name_equal(p->term, "all")) {
        for (unsigned id = p->target->cpu->first_event; cyclet_own_name(p->words, id); id++)
            if (read_event(p, id))
                (void)add_event(p);
    } else if (!add_if_ratio(p, item)) {
        /* Time is shown wherever cycles are and the clock is known. */
        if (!p->label.length && cyclet_name_equal(p->term, "time")) {
            cyclet_slice_of(&p->term, "cycles");
            p->options = p->group_options;
        }
        if (read_event(p, 0) || !(p->lenient || p->error))
            (void)add_event(p);
    }
}

/* Takes "{items}:options," off the front of `rest`, and starts their group. */
static void open_group(struct parser *p, struct cyclet_slice *rest, struct cyclet_slice *items)
{
    if (!cyclet_cut(rest, '}', items))
        syntax_error(p, "'}' is missing", items);
    items->text++;
    items->length--;
    (void)cyclet_cut(rest, ',', &p->term);
    p->group_options = cyclet_term_options(&p->term);
    if (p->term.length)
        syntax_error(p, "only :u, :k, :h or :D may follow '}'", &p->term);
    add_group(p, CYCLET_NONE);
    p->grouped = true;
}

static void read_list(struct parser *p, const char *list)
{
    struct cyclet_plan *plan = p->plan;
    struct cyclet_slice rest = cyclet_trim(list, cyclet_length(list));
    struct cyclet_slice braced = {NULL, 0};
    struct cyclet_slice item;

    plan->event_count = plan->ratio_count = plan->group_count = plan->member_count = 0;
    p->text_size = p->pinned = 0;
    while ((rest.length || braced.length) && !p->error) {
        if (!braced.length) {
            p->grouped = false;
            p->group_options = 0;
            if (*rest.text == '{')
                open_group(p, &rest, &braced);
        }
        (void)cyclet_cut(p->grouped ? &braced : &rest, ',', &item);
        if (item.length) /* an empty one is passed over, as after a trailing comma */
            add_item(p, &item);
    }
}

static const char *name_at(const struct cyclet_plan *plan, unsigned i)
{
    return i < plan->event_count ? plan->events[i].name : plan->ratios[i - plan->event_count].name;
}

/* Reports are keyed by name. */
static void check_names_differ(struct parser *p)
{
    const struct cyclet_plan *plan = p->plan;
    unsigned count = (unsigned)plan->event_count + plan->ratio_count;

    for (unsigned i = 0; i < count; i++) {
        if (i < plan->event_count && !plan->events[i].labelled)
            continue;
        cyclet_slice_of(&p->term, name_at(plan, i));
        for (unsigned other = 0; other < count; other++)
            if (other != i && cyclet_name_equal(p->term, name_at(plan, other)))
                syntax_error(p, "two events have this name", &p->term);
    }
}

/* Gives the plan room for what has been counted. */
static bool allocate(struct parser *p, struct cyclet_arena *arena)
{
    struct cyclet_plan *plan = p->plan;

    plan->hint = (1 + p->pinned) * plan->event_count + plan->ratio_count + p->text_size / 128;
    plan->events = cyclet_arena_take(arena, plan->event_count * sizeof *plan->events);
    plan->ratios = cyclet_arena_take(arena, plan->ratio_count * sizeof *plan->ratios);
    plan->groups = cyclet_arena_take(arena, plan->group_count * sizeof *plan->groups);
    plan->members = cyclet_arena_take(arena, plan->member_count * sizeof *plan->members);
    p->text = cyclet_arena_take(arena, p->text_size);
    return plan->events && plan->ratios && plan->groups && plan->members && p->text;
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
    if (!list) {
        list = p.words->defaults;
        p.lenient = true;
        read_list(&p, list);
        p.lenient =
            plan->event_count; /* if none is left, the failure must name one and its cause */
    }
    if (cyclet_length(list) > MAX_LIST)
        syntax_error(&p, "longer than 16384 bytes", NULL);
    read_list(&p, list);
    if (!p.has_items)
        syntax_error(&p, "it names no event", NULL);
    if (!p.error && !allocate(&p, arena))
        return cyclet_fault_at(fault, CYCLET_ERR_MEMORY, NULL, NULL);
    p.storing = true;
    read_list(&p, list);
    check_names_differ(&p);
    return p.error;
}
