#include "table.h"

#include "../results/results.h"

#define BAND 10      /* columns that are measured in one walk */
#define MAX_NAMES 30 /* a longer name has a line to itself */
#define MAX_INDENT 24
#define GAP 2U

struct band {
    const struct cyclet_table *table;
    const struct cyclet_root *root; /* of the row before */
    unsigned first, count;
    unsigned names;
    uint8_t widths[BAND]; /* 0 for a column that is left out */
};

static unsigned indent_of(const struct cyclet_region *region)
{
    return region->depth < MAX_INDENT / 2 ? 2 * region->depth : MAX_INDENT;
}

static uint8_t measure_cell(const struct band *band, unsigned i, const struct cyclet_region *region)
{
    struct cyclet_line text;

    cyclet_line_measure(&text);
    band->table->cell(band->table, &text, band->first + i, region);
    return (uint8_t)(text.column < CYCLET_COLUMNS ? text.column : CYCLET_COLUMNS);
}

static int measure_row(void *user, const struct cyclet_region *region)
{
    struct band *band = user;
    unsigned name = indent_of(region) + cyclet_text_width(region->name);

    if (name > band->names && name <= MAX_NAMES)
        band->names = name;
    for (unsigned i = 0; i < band->count; i++) {
        uint8_t width = band->widths[i] ? measure_cell(band, i, region) : 0;

        if (width > band->widths[i])
            band->widths[i] = width;
    }
    return 0;
}

/* Right-aligns each column. A figure may have grown since it was measured, and then pushes on. */
static void put_cells(const struct band *band, const struct cyclet_region *region)
{
    struct cyclet_line *out = &band->table->out->line;
    unsigned edge = band->names;

    if (out->column > edge)
        cyclet_line_end(out);
    for (unsigned i = 0; i < band->count; i++) {
        if (!band->widths[i])
            continue;
        edge += GAP + band->widths[i];
        cyclet_align_right(out, measure_cell(band, i, region),
                           edge < CYCLET_COLUMNS ? edge : CYCLET_COLUMNS);
        band->table->cell(band->table, out, band->first + i, region);
    }
    cyclet_line_end(out);
}

static int put_row(void *user, const struct cyclet_region *region)
{
    struct band *band = user;
    struct cyclet_line *out = &band->table->out->line;
    const struct cyclet_root *root = cyclet_place_of(region)->root;

    if (root != band->root) {
        band->root = root;
        cyclet_put_char(out, '[');
        cyclet_put_name(out, region->context);
        cyclet_put_name(out, "]");
        cyclet_line_end(out);
    }
    cyclet_pad(out, indent_of(region));
    cyclet_put_name(out, region->name);
    put_cells(band, region);
    return 0;
}

void cyclet_table_print(const struct cyclet_table *table)
{
    struct band band;

    band.table = table;
    for (band.first = 0; band.first < table->columns; band.first += band.count) {
        unsigned any = 0;

        band.count = table->columns - band.first < BAND ? table->columns - band.first : BAND;
        band.names = sizeof "region" - 1;
        for (unsigned i = 0; i < band.count; i++)
            any |= band.widths[i] = measure_cell(&band, i, NULL);
        if (!any)
            continue;
        (void)cyclet_walk_claimed(measure_row, &band);

        unsigned edge = band.names;
        for (unsigned i = 0; i < band.count; i++) {
            bool first = edge == band.names;

            edge += band.widths[i] ? GAP + band.widths[i] : 0U;
            if (edge > CYCLET_COLUMNS && !first)
                band.count = i;
        }
        if (band.first)
            cyclet_line_end(&table->out->line);
        cyclet_put(&table->out->line, "region");
        put_cells(&band, NULL);
        band.root = cyclet_tree.roots; /* main, which needs no heading */
        (void)cyclet_walk_claimed(put_row, &band);
    }
}

/* In the order of the flags' bits: a letter, then what it means. */
static const char legend[] = "nno samples: the event was on a counter for no whole call\0"
                             "unot available\0"
                             "ddoubtful: the event misleads on this CPU, or a rate is over 100%\0"
                             "wa counter may have wrapped unseen: call cyclet_poll more often\0"
                             "sa counter stood still, or something else changed it\0"
                             "pthe event was off its counter for part of a call\0"
                             "bunbalanced: an end was missing, extra or crossed\0"
                             "ostill open: a first or recursive call has not ended\0"
                             "mout of memory: calls of it, or inside it, were not recorded\0"
                             "tnested too deep: calls of it, or inside it, were not recorded\0"
                             "aapproximate: marked by a plain call\0"
                             "eestimated: the counter was shared, and its count scaled up\0";

void cyclet_put_flags(struct cyclet_printer *printer, struct cyclet_line *text, uint32_t flags)
{
    if (!flags)
        return;
    printer->flags_shown |= flags;
    cyclet_put_char(text, '(');
    for (const char *entry = legend; *entry; entry += cyclet_length(entry) + 1, flags >>= 1)
        if (flags & 1)
            cyclet_put_char(text, *entry);
    cyclet_put(text, ") ");
}

void cyclet_put_legend(struct cyclet_printer *printer)
{
    struct cyclet_line *out = &printer->line;
    uint32_t flag = 1;

    for (const char *entry = legend; *entry; entry += cyclet_length(entry) + 1, flag <<= 1) {
        if (!(printer->flags_shown & flag))
            continue;
        cyclet_put_flags(printer, out, flag);
        cyclet_put(out, entry + 1);
        cyclet_line_end(out);
    }
}

void cyclet_put_event(struct cyclet_line *line, const struct cyclet_event *event)
{
    char text[CYCLET_EVENT_TEXT];

    cyclet_put_name(line, cyclet_event_text(text, event));
}

void cyclet_put_modes(struct cyclet_line *line, unsigned options)
{
    char modes[CYCLET_MODES_TEXT];

    cyclet_put_name(line, cyclet_modes_text(modes, options));
}
