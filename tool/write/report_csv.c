/* One line for each region and event or metric, so that the columns are the same for every log. */
#include <inttypes.h>

#include "model/words.h"
#include "util/complain.h"
#include "util/escape.h"
#include "write/report.h"
#include "write/report_hottest.h"

static void put_count(FILE *out, uint64_t value, bool known)
{
    if (known)
        fprintf(out, "%" PRIu64, value);
    fputc(',', out);
}

static void put_figure(FILE *out, GString *text, const struct region *region,
                       const struct column *column)
{
    const struct figure *figure = figure_of(region, column);
    bool counted = figure->samples && column->kind == COLUMN_EVENT;
    bool rate = column->kind == COLUMN_RATE || column->kind == COLUMN_SHARE;

    put_csv(g_string_truncate(text, 0), column->name);
    fputs(g_string_append_c(text, ',')->str, out);
    put_count(out, region->calls, region->places);
    put_count(out, figure->samples, figure->samples || !(figure->flags & FLAG_LOST));
    put_count(out, figure->total, counted);
    put_count(out, figure->self, counted);
    put_count(out, figure->min, figure->whole);
    put_count(out, figure->max, figure->whole);
    put_count(out, figure->last, figure->whole);
    if (figure->per)
        fprintf(out, rate ? "%.12g%%" : "%.12g", figure_value(figure) * (rate ? 100 : 1));
    put_flags(g_string_assign(text, ","), figure->flags);
    fputs(g_string_append_c(text, '\n')->str, out);
}

int report_csv(FILE *out, const struct view *view)
{
    g_autoptr(GString) place = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    const GPtrArray *const lists[] = {view->events, view->metrics};

    fputs("cpu,context,region,event,calls,samples,total,self,min,max,last,mean,flags\n", out);
    for (unsigned i = 0; i < view->rows->len; i++) {
        const struct region *region = g_array_index(view->rows, struct row, i).region;

        put_path(g_string_truncate(text, 0), region);
        put_csv(g_string_truncate(place, 0), region->context->cpu ? region->context->cpu : "");
        put_csv(g_string_append_c(place, ','), region->context->root.name);
        put_csv(g_string_append_c(place, ','), text->str);
        g_string_append_c(place, ',');
        for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
            for (unsigned j = 0; j < lists[list]->len; j++) {
                fputs(place->str, out);
                put_figure(out, text, region, lists[list]->pdata[j]);
            }
        }
    }
    hottest_csv(out, view);
    return STATUS_FINE;
}
