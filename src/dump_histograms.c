/* Histograms are written a bin at a time, since a copy of one would take 1.6 KB of stack and the
 * sink cannot be called under the lock. Bins merge if the precision changes meanwhile. The attempt
 * is then abandoned: the host ignores bins that no histogram record claims. */
#include "dump_writer.h"
#include "watch.h"

#define ATTEMPTS 8

/* Returns how many bins it wrote, or -1 if they no longer hold. */
static int put_bins(struct cyclet_writer *out, const struct cyclet_histogram *histogram,
                    uint32_t id)
{
    unsigned precision = 0;
    unsigned at = 0;
    uint64_t low = 0;

    for (int written = 0;; written++, at++) {
        uintptr_t key = cyclet_hold();

        if (!written)
            precision = histogram->precision;
        /* New bins below push the written ones up. */
        while (written && at < histogram->used && histogram->bins[at].low <= low)
            at++;
        bool valid = precision == histogram->precision && at <= histogram->used;
        bool more = valid && at < histogram->used;
        uint64_t calls = more ? histogram->bins[at].calls : 0;
        low = more ? histogram->bins[at].low : 0;
        cyclet_release(key);
        if (!more)
            return valid ? written : -1;

        cyclet_record(out, "bin");
        cyclet_field(out, "h", id);
        cyclet_field(out, "low", low);
        cyclet_field(out, "high", cyclet_bin_high(low, precision));
        cyclet_field(out, "n", calls);
        cyclet_record_end(out);
    }
}

void cyclet_dump_histograms(struct cyclet_writer *out)
{
    uint32_t id = 0;

    for (const struct cyclet_watch *watch = CYCLET_GET(cyclet_session.watches); watch;
         watch = watch->next) {
        for (const struct cyclet_histogram *histogram = CYCLET_GET(watch->histograms); histogram;
             histogram = histogram->next) {
            int bins = -1;

            for (unsigned i = 0; i < ATTEMPTS && bins < 0; i++)
                bins = put_bins(out, histogram, ++id);
            cyclet_record(out, "histogram");
            cyclet_field(out, "h", id);
            cyclet_field(out, "e", histogram->event);
            if (bins >= 0)
                cyclet_field(out, "bins", (unsigned)bins);
            cyclet_field_text(out, "region", watch->name);
            cyclet_record_end(out);
        }
    }
}
