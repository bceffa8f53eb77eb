/* Reads the input as a log, and again as records with sound checksums, which a fuzzer would
 * otherwise never get past. Whatever decodes is merged, compared and written in every format. */
#include <jansson.h>
#include <stdlib.h>

#include "decode.h"
#include "diff.h"
#include "report.h"
#include "seal.h"

#define MAX_DUMPS 3

static void free_profile(gpointer profile)
{
    profile_free(profile);
}

static void found(void *profiles, struct dump *dump)
{
    struct profile *profile = ((GPtrArray *)profiles)->len < MAX_DUMPS ? decode_dump(dump) : NULL;

    if (profile)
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
    if (format == report_json) {
        json_t *parsed = json_loadb(text, size, JSON_DECODE_INT_AS_REAL, NULL);

        g_assert(parsed);
        json_decref(parsed);
    }
    free(text);
}

static void compare(const struct view *before, const struct view *after)
{
    g_autoptr(GPtrArray) limits = g_ptr_array_new_with_free_func(limit_free);
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(struct change));
    struct limit *limit = limit_new("cycles=5%", before->profile, after->profile);
    struct diff diff = {before, after, changes, 0, 0};
    FILE *out = fopen("/dev/null", "w");

    if (limit)
        g_ptr_array_add(limits, limit);
    diff_compare(&diff, limits);
    diff_markdown(out, &diff);
    diff_json(out, &diff);
    fclose(out);
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
    static int (*const formats[])(FILE *, const struct view *) = {
        report_table, report_markdown, report_html, report_csv, report_folded, report_callgrind};
    g_autoptr(GPtrArray) profiles = g_ptr_array_new_with_free_func(free_profile);
    g_autoptr(GString) sealed = g_string_new(NULL);
    struct selection selection = {.order = (enum order)(size % (ORDER_MAX + 1))};
    struct profile *sum = profile_new();

    read_in_two(profiles, bytes, size);
    seal(sealed, bytes, size);
    read_in_two(profiles, sealed->str, sealed->len);
    for (unsigned i = 0; i < profiles->len; i++) {
        struct profile *flat = profile_flatten(profiles->pdata[i]);

        profile_merge(sum, size & 8 ? flat : profiles->pdata[i]);
        profile_free(flat);
    }
    if (profiles->len) {
        struct view *first = view_new(profiles->pdata[0], &selection);
        struct view *all = view_new(sum, &selection);

        write_and_check(report_json, all);
        write_and_check(formats[size % G_N_ELEMENTS(formats)], all);
        compare(first, all);
        view_free(first);
        view_free(all);
    }
    profile_free(sum);
    return 0;
}
