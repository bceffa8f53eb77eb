/* The table for people. Widths are the C library's idea of them. */
#define _GNU_SOURCE
#include "test.h"

#include <wchar.h>

static int width_of(const char *text, size_t length)
{
    wchar_t wide[1000];
    size_t count = mbsnrtowcs(wide, &text, length, COUNT(wide), NULL);

    assert_true(count < COUNT(wide));
    return wcswidth(wide, count);
}

static void check_margin(const char *text)
{
    for (const char *end; *text; text = end + 1) {
        end = strchr(text, '\n');
        assert_non_null(end);
        test_case("%.*s", (int)(end - text), text);
        assert_in_range(width_of(text, (size_t)(end - text)), 0, 80);
    }
}

/* The column at which the first `part` ends. */
static int column_after(const char *text, const char *part)
{
    assert_has(text, part);

    const char *at = strstr(text, part), *line = at;
    while (line > text && line[-1] != '\n')
        line--;
    return width_of(line, (size_t)(at - line) + strlen(part));
}

static void call_named(const char *name, uint64_t steps)
{
    cyclet_begin(name);
    fake_count(FAKE_CYCLE, steps);
    cyclet_end(name);
}

TEST(figures_line_up_under_their_heading_whatever_the_script_of_the_name)
{
    static const char *const names[] = {
        "plain",
        "caf\u00e9",
        "e\u0301te\u0301",
        "\u65e5\u672c\u8a9e",
        "\ud55c\uae00",
        "\U0001f680 launch",
        "\u0416\u0443\u043a",
        "100% load",
        "\uff21\uff22",
        "a name that is far too long to share a line with its figures"};
    char figure[16];

    start("cycles");
    for (unsigned i = 0; i < COUNT(names); i++)
        call_named(names[i], 7000 + i);

    const char *text = printed();
    for (unsigned i = 0; i < COUNT(names); i++) {
        test_case("%s", names[i]);
        (void)snprintf(figure, sizeof figure, "%u", 7000 + i);
        assert_has(text, names[i]);
        assert_equal(column_after(text, figure), column_after(text, " cycles"));
    }
}

TEST(a_mean_keeps_its_fraction_and_2_to_the_63_prints_unsigned)
{
    start("cycles");
    REPEAT(10)
    {
        CALL("tenths", repeat ? 2 : 1);
    }
    REPEAT(3)
    {
        CALL("thirds", repeat != 0);
    }
    REPEAT(2)
    {
        call_named("huge", UINT64_C(1) << 62);
    }
    const char *text = printed();
    assert_has(text, " 1.90\n");
    assert_has(text, " 0.67\n");
    assert_has(text, " 9223372036854775808 ");
}

TEST(no_line_passes_80_columns_with_long_wide_and_odd_names_and_20_digit_figures)
{
    static const char *const units[] = {"w", "\u6f22", "\u00e9", "\U0001f680", "a b", "\t\n\033"};
    static char names[COUNT(units)][CYCLET_MAX_NAME + 1];

    cyclet_set_clock(1);
    start("cpi,shaky,l2-miss-rate,a label that goes on and on and on and on and on and on and on "
          "and on and on and on=loads,\u6f22\u5b57=stores/stall,branches,mispredict,broken");
    for (unsigned i = 0; i < COUNT(units); i++) {
        for (size_t at = 0, size = strlen(units[i]); at + size < sizeof *names; at += size)
            memcpy(names[i] + at, units[i], size);
        assert_ok(cyclet_keep_histogram(names[i], "cycles"));
        REPEAT(4)
        {
            call_named(names[i], UINT64_MAX / 5);
        }
    }
    REPEAT(70)
    {
        char name[40];

        (void)snprintf(name, sizeof name, "level %u", repeat);
        cyclet_begin(name);
    }
    check_margin(printed());
    assert_ok(cyclet_print_counters(test_sink, NULL));
    check_margin(heard());
}

TEST(every_figure_is_printed_when_the_columns_take_several_bands)
{
    static const char *const means[] = {" 1000003", " 2000006", " 3000009", " 4000012",
                                        " 5000015", " 6000018", " 7000021", " 8000024",
                                        " 9000027", " 10000030"};

    start("all");
    REPEAT(info().passes)
    {
        CALL("a", 1000003);
    }
    const char *text = printed();
    const char *details = strstr(text, "samples");
    for (unsigned i = 0; i < COUNT(means); i++) {
        assert_has(text, means[i]);
        assert_true(strstr(text, means[i]) < details);
    }
    check_margin(text);
}

TEST(doubtful_figures_are_marked_and_explained_and_sound_ones_are_not)
{
    start("cycles");
    CALL("a", 5);
    assert_lacks(strchr(printed(), '\n'), "(");

    start("cycles,shaky,broken");
    CALL("a", 5);
    CYCLET_END("stray");
    const char *text = printed();
    assert_has(text, "(d) 50");
    assert_has(text, "\n(d) doubtful");
    assert_has(text, "(nb) -");
    assert_has(text, "\n(n) no samples");
    assert_has(text, "\n(b) unbalanced");
    assert_has(text, "SHAKY is doubtful: it counts some things twice");
    assert_has(text, "BROKEN is unavailable: it is not wired");
    assert_lacks(text, "(w)");
}

TEST(the_legend_gives_a_remedy_and_a_count_of_bad_ends_gives_its_letter)
{
    start("cycles");
    CYCLET_END("stray");
    assert_has(printed(), "\n(b) unbalanced begin and end: use CYCLET_SCOPE\n");
    assert_has(printed(), "\nMissing, extra or crossed ends (b): 1\n");
}

TEST(a_minimum_that_no_whole_call_gave_is_not_printed_as_0)
{
    start("cycles");
    fake.counters[0][0].running = false;
    CALL("a", 50);
    assert_has(printed(), "(s) ");
    assert_has(printed(), " -\n");
}

TEST(two_reports_in_a_row_are_equal_and_touch_no_counter)
{
    start("cycles,loads");
    CYCLET_BEGIN("open");
    CALL("a", 5);
    fake.changes = 0;

    char *first = strdup(printed());
    assert_string_equal(printed(), first);
    free(first);
    assert_ok(cyclet_print_counters(test_sink, NULL));
    assert_equal(fake.changes, 0);
    CYCLET_END("open");
    assert_equal(get("open", "loads").total, 15);
}

TEST(after_a_failed_start_print_says_why_and_fails)
{
    assert_equal(try_start("cycles,an-event-with-a-long-name-that-no-table-of-any-cpu has"),
                 CYCLET_ERR_UNKNOWN);
    assert_equal(cyclet_print(test_sink, NULL), CYCLET_ERR_NOT_STARTED);

    const char *text = heard();
    assert_has(text, "an-event-with");
    check_margin(text);
}
