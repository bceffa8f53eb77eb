#include "table.h"

#include "../results/results.h"

#define BAND 10      /* columns that are measured in one walk */
#define MAX_NAMES 30 /* a longer name has a line to itself */
#define MAX_INDENT 24
#define GAP 2U

struct band {
    const struct cyclet_table *table;
    unsigned first, count;
    uint8_t names;
    uint8_t widths[BAND]; /* 0 for a column that is left out */
};

static unsigned indent_of(const struct cyclet_region *region)
{
    return region->depth < MAX_INDENT / 2 ? 2 * region->depth : MAX_INDENT;
}

/* Writes a figure, or for NULL the column's heading. */
static void put_cell(const struct cyclet_table *table, struct cyclet_line *text, unsigned column,
                     const struct cyclet_figure *figure)
{
    if (!figure) {
        table->heading(text, column);
        return;
    }
    cyclet_put_flags(table->out, text, figure->flags);
    if (figure->unit)
        cyclet_put_fixed(text, figure->value, figure->decimals);
    cyclet_put(text, figure->unit ? figure->unit : "-");
}

CYCLET_NOINLINE static uint8_t cell_width(const struct cyclet_table *table, unsigned column,
                                          const struct cyclet_figure *figure)
{
    struct cyclet_line text;

    cyclet_line_measure(&text);
    put_cell(table, &text, column, figure);
    return (uint8_t)(text.column < CYCLET_COLUMNS ? text.column : CYCLET_COLUMNS);
}

/* Goes through a region's cells, or for NULL the headings. With no `out` it widens the columns to
 * fit them. Else it right-aligns them; a figure that has grown since then pushes on. */
static void lay_out_cells(struct band *band, const struct cyclet_region *region,
                          struct cyclet_line *out)
{
    const struct cyclet_table *table = band->table;
    unsigned edge = band->names;
    struct cyclet_figure figure;

    for (unsigned i = 0; i < band->count; i++) {
        if (!band->widths[i])
            continue;
        cyclet_clear(&figure, sizeof figure);
        if (region)
            table->figure(&figure, band->first + i, table->event, region);

        uint8_t width = cell_width(table, band->first + i, region ? &figure : NULL);
        if (out) {
            edge += GAP + band->widths[i];
            cyclet_align_right(out, width, edge < CYCLET_COLUMNS ? edge : CYCLET_COLUMNS);
            put_cell(table, out, band->first + i, region ? &figure : NULL);
        } else if (width > band->widths[i]) {
            band->widths[i] = width;
        }
    }
}

static void measure_row(struct band *band, const struct cyclet_region *region)
{
    unsigned name = indent_of(region) + cyclet_text_width(region->name);

    if (name > band->names && name <= MAX_NAMES)
        band->names = (uint8_t)name;
    lay_out_cells(band, region, NULL);
}

static void put_row(struct band *band, const struct cyclet_place *place)
{
    struct cyclet_line *out = &band->table->out->line;

    /* The first context is main, which needs no heading. */
    if (place->first_of_context && place->cursor.root != cyclet_tree.roots) {
        cyclet_put_char(out, '[');
        cyclet_put_name(out, place->region.context);
        cyclet_put_name(out, "]");
        cyclet_line_end(out);
    }
    cyclet_pad(out, indent_of(&place->region));
    cyclet_put_name(out, place->region.name);
    if (out->column > band->names)
        cyclet_line_end(out);
    lay_out_cells(band, &place->region, out);
    cyclet_line_end(out);
}

/* Cuts the band off at the margin, but not before its first column. */
static void fit_to_margin(struct band *band)
{
    unsigned edge = band->names;

    for (unsigned i = 0; i < band->count; i++) {
        bool first = edge == band->names;

        edge += band->widths[i] ? GAP + band->widths[i] : 0U;
        if (edge > CYCLET_COLUMNS && !first)
            band->count = i;
    }
}

void cyclet_table_print(const struct cyclet_table *table)
{
    struct cyclet_line *out = &table->out->line;
    struct cyclet_place place;
    struct band band;

    band.table = table;
    for (band.first = 0; band.first < table->columns; band.first += band.count) {
        unsigned any = 0;

        band.count = table->columns - band.first < BAND ? table->columns - band.first : BAND;
        band.names = sizeof "region" - 1;
        for (unsigned i = 0; i < band.count; i++)
            any |= band.widths[i] = cell_width(table, band.first + i, NULL);
        if (!any)
            continue;
        for (cyclet_walk_open(&place); cyclet_walk_next(&place);)
            measure_row(&band, &place.region);
        cyclet_cursor_close();
        fit_to_margin(&band);

        cyclet_put(out, band.first ? "\nregion" : "region");
        lay_out_cells(&band, NULL, out);
        cyclet_line_end(out);
        for (cyclet_walk_open(&place); cyclet_walk_next(&place);)
            put_row(&band, &place);
        cyclet_cursor_close();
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
    for (const char *entry = legend; *entry; entry = cyclet_skip_strings(entry, 1), flags >>= 1)
        if (flags & 1)
            cyclet_put_char(text, *entry);
    cyclet_put(text, ") ");
}

void cyclet_put_legend(struct cyclet_printer *printer)
{
    struct cyclet_line *out = &printer->line;
    uint32_t flag = 1;

    for (const char *entry = legend; *entry; entry = cyclet_skip_strings(entry, 1), flag <<= 1) {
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
