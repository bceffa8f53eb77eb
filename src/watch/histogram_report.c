/* Histograms in a dump and in the table for people.
 *
 * They are dumped a bin at a time, since a copy of one would take 1.6 KB of stack and the
 * sink cannot be called under the lock. Bins merge if the precision changes meanwhile. The attempt
 * is then abandoned: the host ignores bins that no histogram record claims. */
#include "../output/table.h"
#include "../output/writer.h"
#include "watch.h"

/* This bounds the time of a dump. If every attempt is abandoned, the record has no bins. */
#define ATTEMPTS 8

/* Returns how many bins it wrote, or -1 if they no longer hold. */
static int put_bins(struct cyclet_writer *out, const struct cyclet_histogram *histogram,
                    unsigned id)
{
    unsigned precision = 0;
    unsigned at = 0;
    uint64_t low = 0;

    for (int written = 0;; written++, at++) {
        uintptr_t key = cyclet_spin_lock();

        if (!written)
            precision = histogram->precision;
        /* New bins below push the written ones up. */
        while (written && at < histogram->used && histogram->bins[at].low <= low)
            at++;
        bool valid = precision == histogram->precision && at <= histogram->used;
        bool more = valid && at < histogram->used;
        uint64_t calls = more ? histogram->bins[at].calls : 0;
        low = more ? histogram->bins[at].low : 0;
        cyclet_spin_unlock(key);
        if (!more)
            return valid ? written : -1;

        cyclet_record(out, "bin,h=u,low=q,high=q,n=q", id, low, cyclet_bin_high(low, precision),
                      calls);
    }
}

static void dump_histograms(struct cyclet_feature *feature, struct cyclet_writer *out)
{
    unsigned id = 0;

    (void)feature;
    for (const struct cyclet_watch *watch = cyclet_watches(); watch; watch = watch->next) {
        for (const struct cyclet_histogram *histogram = CYCLET_LOAD(watch->histograms); histogram;
             histogram = histogram->next) {
            bool timed = histogram->event == CYCLET_OF_ELAPSED;
            int bins = -1;

            for (unsigned i = 0; i < ATTEMPTS && bins < 0; i++)
                bins = put_bins(out, histogram, ++id);
            cyclet_record(out, "histogram,h=u,e=n,elapsed=U,region=s,flags=U?,bins=u", id,
                          histogram->event, timed, watch->name,
                          timed && CYCLET_LOAD(watch->unchecked) ? CYCLET_FLAG_PARTIAL : 0,
                          bins >= 0, (unsigned)bins);
        }
    }
}

static void put_percentile(struct cyclet_printer *printer, const char *what,
                           const struct cyclet_watch *watch,
                           const struct cyclet_histogram *histogram, unsigned percent)
{
    struct cyclet_line *out = &printer->line;
    struct cyclet_percentile found;
    int error = cyclet_percentile_of(watch, histogram, percent, &found);

    cyclet_put(out, what);
    cyclet_put_flags(printer, out, found.flags);
    if (error)
        cyclet_put_char(out, '-');
    else
        cyclet_put_number(out, found.low);
    if (!error && found.high != found.low) {
        cyclet_put(out, " to ");
        cyclet_put_number(out, found.high);
    }
    cyclet_line_end(out);
}

static void print_histograms(struct cyclet_feature *feature, struct cyclet_printer *printer)
{
    struct cyclet_line *out = &printer->line;

    (void)feature;
    for (const struct cyclet_watch *watch = cyclet_watches(); watch; watch = watch->next) {
        for (const struct cyclet_histogram *histogram = CYCLET_LOAD(watch->histograms); histogram;
             histogram = histogram->next) {
            cyclet_line_end(out);
            if (histogram->event == CYCLET_OF_ELAPSED)
                cyclet_put(out, "elapsed ns");
            else
                cyclet_put_event(out, &cyclet_plan.events[histogram->event]);
            cyclet_put_words(out, " of ");
            cyclet_put_name(out, watch->name);
            cyclet_line_end(out);
            put_percentile(printer, "  median           ", watch, histogram, 50);
            put_percentile(printer, "  99th percentile  ", watch, histogram, 99);
        }
    }
}

const struct cyclet_hooks cyclet_histogram_hooks = {.dump = dump_histograms,
                                                    .print = print_histograms};
