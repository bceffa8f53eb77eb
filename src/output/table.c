#include "table.h"

#include "../base/arith.h"
#include "../results/results.h"

#define BAND 10      /* columns that are measured in one walk */
#define MAX_NAMES 30 /* a longer name has a line to itself */
#define MAX_INDENT 24
#define GAP 2U

struct band {
    const struct cyclet_table *table;
    unsigned first;       /* column */
    uint8_t count;        /* of columns */
    uint8_t names;        /* the width of the regions' names */
    uint8_t widths[BAND]; /* 0 for a column that is left out */
};

static unsigned indent_of(const struct cyclet_region *region)
{
    return region->depth < MAX_INDENT / 2 ? 2 * region->depth : MAX_INDENT;
}

/* Where column `i` of the band ends. */
static unsigned edge_of(const struct band *band, unsigned i)
{
    unsigned edge = band->names;

    do
        edge += band->widths[i] ? GAP + band->widths[i] : 0U;
    while (i--);
    return edge;
}

void cyclet_figure_set_time(struct cyclet_figure *figure, uint64_t ns)
{
    figure->value = ns;
    figure->shown_as = CYCLET_AS_NS;
    figure->decimals = ns < 1000 ? 0 : 3;
    while (ns >= 1000 && ++figure->shown_as != CYCLET_AS_SECONDS && figure->value >= 1000000)
        figure->value = cyclet_scale(figure->value, 1, 1000);
}

void cyclet_put_figure(struct cyclet_printer *printer, struct cyclet_line *text,
                       const struct cyclet_figure *figure)
{
    cyclet_put_flags(printer, text, figure->flags);
    if (figure->shown_as != CYCLET_AS_UNKNOWN)
        cyclet_put_fixed(text, figure->value, figure->decimals);
    cyclet_put(text, cyclet_skip_strings("-\0\0%\0 ns\0 us\0 ms\0 s", figure->shown_as));
}

/* Writes a figure, or for NULL the column's heading. */
static void put_cell(const struct band *band, struct cyclet_line *text, unsigned i,
                     const struct cyclet_figure *figure)
{
    if (figure)
        cyclet_put_figure(band->table->out, text, figure);
    else
        band->table->heading(text, band->first + i);
}

static uint8_t cell_width(const struct band *band, unsigned i, const struct cyclet_figure *figure)
{
    struct cyclet_line text;

    cyclet_line_measure(&text);
    put_cell(band, &text, i, figure);
    return (uint8_t)(text.column < CYCLET_COLUMNS ? text.column : CYCLET_COLUMNS);
}

static void widen(struct band *band, unsigned i, const struct cyclet_figure *figure)
{
    uint8_t width = cell_width(band, i, figure);

    if (width > band->widths[i])
        band->widths[i] = width;
}

/* Right-aligns a cell. A figure may have grown since it was measured, and then pushes on. */
CYCLET_NOINLINE static void put_aligned(const struct band *band, unsigned i,
                                        const struct cyclet_figure *figure)
{
    struct cyclet_line *out = &band->table->out->line;
    unsigned edge = edge_of(band, i);

    cyclet_align_right(out, cell_width(band, i, figure),
                       edge < CYCLET_COLUMNS ? edge : CYCLET_COLUMNS);
    put_cell(band, out, i, figure);
}

static void measure_name(struct band *band, const struct cyclet_region *region)
{
    unsigned width = indent_of(region) + cyclet_text_width(region->name);

    if (width > band->names && width <= MAX_NAMES)
        band->names = (uint8_t)width;
}

static void put_name(const struct band *band, const struct cyclet_place *place)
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
}

/* Writes a row for each region, or else only widens the columns to fit them. */
static void walk_rows(struct band *band, bool write)
{
    const struct cyclet_table *table = band->table;
    struct cyclet_figure figure;
    struct cyclet_place place;

    for (cyclet_walk_open(&place); cyclet_walk_next(&place);) {
        if (write)
            put_name(band, &place);
        else
            measure_name(band, &place.region);
        for (unsigned i = 0; i < band->count; i++) {
            if (!band->widths[i])
                continue;
            cyclet_clear(&figure, sizeof figure);
            table->figure(&figure, band->first + i, table->event, &place.region);
            if (write)
                put_aligned(band, i, &figure);
            else
                widen(band, i, &figure);
        }
        if (write)
            cyclet_line_end(&table->out->line);
    }
    cyclet_cursor_close();
}

/* Cuts the band off at the margin, though not before its first column, and writes the headings. */
static void put_headings(struct band *band)
{
    struct cyclet_line *out = &band->table->out->line;
    bool first = true;

    cyclet_put(out, band->first ? "\nregion" : "region");
    for (unsigned i = 0; i < band->count; i++) {
        if (!band->widths[i])
            continue;
        if (first || edge_of(band, i) <= CYCLET_COLUMNS)
            put_aligned(band, i, NULL);
        else
            band->count = (uint8_t)i;
        first = false;
    }
    cyclet_line_end(out);
}

void cyclet_table_print(const struct cyclet_table *table)
{
    struct band band;

    band.table = table;
    for (band.first = 0; band.first < table->columns; band.first += band.count) {
        unsigned left = table->columns - band.first;
        unsigned any = 0;

        band.count = left < BAND ? (uint8_t)left : BAND;
        band.names = sizeof "region" - 1;
        for (unsigned i = 0; i < band.count; i++)
            any |= band.widths[i] = cell_width(&band, i, NULL);
        for (unsigned write = 0; any && write < 2; write++) {
            if (write)
                put_headings(&band);
            walk_rows(&band, write);
        }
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
