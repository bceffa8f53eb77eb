/* An input that has an '@' is read as a log. Any other is records, with an empty line between
 * dumps, and is first given the sound checksums that a fuzzer would never find. Whatever decodes is
 * merged, compared and written; the input's size chooses the options and formats. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "elf/samples_name.h"
#include "model/timeline.h"
#include "read/decode.h"
#include "seal.h"
#include "write/diff_show.h"
#include "write/report.h"

#define MAX_DUMPS 3

static void free_profile(gpointer profile)
{
    profile_free(profile);
}

static void found(void *profiles, struct dump *dump)
{
    struct profile *profile = ((GPtrArray *)profiles)->len < MAX_DUMPS ? decode_dump(dump) : NULL;

    if (profile && !profile_name(&profile, NULL))
        g_ptr_array_add(profiles, profile);
    dump_free(dump);
}

static void read_in_two(GPtrArray *profiles, const char *bytes, size_t size)
{
    struct log *log = log_new(found, profiles);

    log_feed(log, bytes, size / 2);
    log_feed(log, bytes + size / 2, size - size / 2);
    log_close(log);
}

static void read_input(GPtrArray *profiles, const char *bytes, size_t size)
{
    g_autoptr(GString) sealed = g_string_new(NULL);

    if (memchr(bytes, '@', size)) {
        read_in_two(profiles, bytes, size);
        return;
    }
    for (size_t at = 0, length, number = 0; at < size; at += length + 2) {
        const char *gap = memmem(bytes + at, size - at, "\n\n", 2);

        length = gap ? (size_t)(gap - bytes) - at : size - at;
        seal_numbered(sealed, (unsigned)number++, bytes + at, length);
    }
    read_in_two(profiles, sealed->str, sealed->len);
}

/* Takes the number's last digit in this base, so that choices are independent. */
static size_t choose(size_t *dice, size_t base)
{
    size_t digit = *dice % base;

    *dice /= base;
    return digit;
}

static void write_and_check(int (*format)(FILE *, const struct view *), const struct view *view)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);

    format(out, view);
    fclose(out);
    g_assert(g_utf8_validate(text, (gssize)size, NULL));
    for (size_t i = 0; i < size; i++)
        g_assert(text[i] == '\n' || !g_ascii_iscntrl(text[i]));
    if (format == report_json || (format == report_perfetto && size)) {
        json_t *parsed = json_loadb(text, size, JSON_DECODE_INT_AS_REAL, NULL);

        g_assert(parsed);
        json_decref(parsed);
    }
    free(text);
}

/* The writers and the search for a worst call rely on this order. */
static void check_timeline(const struct view *view)
{
    const GArray *slices = view->profile->timeline->slices;

    for (unsigned i = 0; i < slices->len; i++) {
        const struct slice *slice = &g_array_index(slices, struct slice, i);

        g_assert(slice->begin <= slice->end);
        g_assert(!i || slice[-1].core < slice->core ||
                 (slice[-1].core == slice->core && slice[-1].end <= slice->end));
    }
    write_and_check(report_perfetto, view);
    write_and_check(report_html, view);
    write_and_check(report_table, view);
}

static void compare(const struct view *before, const struct view *after, size_t *dice)
{
    static void (*const formats[])(FILE *, const struct diff *) = {diff_table, diff_markdown,
                                                                   diff_html, diff_json};
    g_autoptr(GPtrArray) limits = g_ptr_array_new_with_free_func(limit_free);
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(struct change));
    static const char *const texts[] = {"cycles=5%", "cycles.total=5", "time.max=1ms", "calls=0"};
    struct limit *limit =
        limit_new((enum limit_kind)choose(dice, LIMIT_KINDS),
                  texts[choose(dice, G_N_ELEMENTS(texts))], before->profile, after->profile);
    struct diff diff = {before, after, changes, .strict = choose(dice, 2)};
    FILE *out = fopen("/dev/null", "w");

    if (limit)
        g_ptr_array_add(limits, limit);
    if (diff_compare(&diff, limits))
        formats[choose(dice, G_N_ELEMENTS(formats))](out, &diff);
    fclose(out);
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
    static int (*const formats[])(FILE *, const struct view *) = {
        report_table, report_json,   report_markdown,  report_html,
        report_csv,   report_folded, report_callgrind, report_perfetto};
    g_autoptr(GPtrArray) profiles = g_ptr_array_new_with_free_func(free_profile);
    g_autoptr(GPtrArray) filters = g_ptr_array_new();
    size_t dice = (size * 2654435761U >> 8) & UINT16_MAX;
    struct selection selection = {NULL, filters, (enum order)choose(&dice, ORDER_MAX + 1)};
    bool flatten = choose(&dice, 2);
    struct profile *sum = profile_new();

    if (!choose(&dice, 4))
        g_ptr_array_add(filters, "*b*");
    read_input(profiles, bytes, size);
    for (unsigned i = 0; i < profiles->len; i++) {
        struct profile *flat = flatten ? profile_flatten(profiles->pdata[i]) : NULL;

        profile_merge(sum, flat ? flat : profiles->pdata[i]);
        profile_free(flat);
    }
    if (profiles->len) {
        struct view *first = view_new(profiles->pdata[0], &(struct selection){0});
        struct view *all = view_new(sum, &selection);

        if (first->profile->timeline)
            check_timeline(first);
        if (all) {
            write_and_check(formats[choose(&dice, G_N_ELEMENTS(formats))], all);
            compare(first, all, &dice);
        }
        view_free(first);
        view_free(all);
    }
    profile_free(sum);
    return 0;
}
