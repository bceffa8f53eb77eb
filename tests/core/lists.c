/* Event lists, as people type them, and events by constant. */
#include "test.h"

/* The names of the events being counted, each followed by a space. */
static const char *listed(void)
{
    struct cyclet_event_info event;

    for (unsigned i = 0; cyclet_get_event(i, &event) == 0; i++) {
        test_sink(NULL, event.name, strlen(event.name));
        test_sink(NULL, " ", 1);
    }
    return heard();
}

TEST(case_spaces_underscores_repeats_and_stray_commas_do_not_matter)
{
    static const char *const cases[][2] = {
        {"cycles,l1d-misses", "cycles l1d-misses "},
        {"  CYCLES ,\tL1d_Misses\r\n", "cycles l1d-misses "},
        {",cycles,,loads,", "cycles loads "},
        {"cycles,Cycles,cpi,CPI,retired", "cycles instructions "},
        {"cache-miss,l1d-misses", "CACHE_MISS "},
        {"loads,r4,R0x04", "loads "},
        {"loads:u,loads : K,loads:ku,loads:u:k", "loads:u loads:k loads:uk "},
        {"{ loads , stores }:u , cycles", "loads:u stores:u cycles "},
        {"loads:D,loads", "loads "},
        {"loads + stores,stores+loads", "loads+stores "},
        {"time", "cycles "},
        {"my loads = loads", "my loads "},
        {"loads/cycles,loads / cycles,LOADS/Cycles", "loads cycles "},
        {"loads/l1d-misses,loads/l1d_misses", "loads l1d-misses "},
    };

    for (unsigned i = 0; i < COUNT(cases); i++) {
        start(cases[i][0]);
        assert_string_equal(listed(), cases[i][1]);
        assert_string_equal(cyclet_error(), "");
    }
}

TEST(a_faulty_list_is_refused_with_a_line_that_names_the_fault)
{
    static const struct {
        const char *list;
        int error;
        const char *words;
    } cases[] = {
        {"cycles,cylces,loads", CYCLET_ERR_UNKNOWN, "unknown event 'cylces'"},
        {"cycles loads", CYCLET_ERR_UNKNOWN, "commas"},
        {"cycles;loads", CYCLET_ERR_UNKNOWN, "commas"},
        {"cycles\nloads", CYCLET_ERR_UNKNOWN, "commas"},
        {"l1d\u2013misses", CYCLET_ERR_UNKNOWN, "ASCII"},
        {"cycles:p", CYCLET_ERR_UNKNOWN, ":u"},
        {"cycles:", CYCLET_ERR_UNKNOWN, "'cycles:'"},
        {"load-", CYCLET_ERR_UNKNOWN, "'load-'"},
        {"r1000", CYCLET_ERR_UNKNOWN, "'r1000'"},
        {"r100000004", CYCLET_ERR_UNKNOWN, "'r100000004'"},
        {"loads/nothing", CYCLET_ERR_UNKNOWN, "'nothing'"},
        {"", CYCLET_ERR_SYNTAX, "no event"},
        {" , ", CYCLET_ERR_SYNTAX, "no event"},
        {"{}", CYCLET_ERR_SYNTAX, "no event"},
        {"{loads,stores", CYCLET_ERR_SYNTAX, "'}'"},
        {"loads}", CYCLET_ERR_SYNTAX, "brace"},
        {"{loads,{stores}}", CYCLET_ERR_SYNTAX, "bad event list"},
        {"{loads}stores", CYCLET_ERR_SYNTAX, "'stores'"},
        {"loads+", CYCLET_ERR_SYNTAX, "missing"},
        {"loads/", CYCLET_ERR_SYNTAX, "missing"},
        {":u", CYCLET_ERR_SYNTAX, "missing"},
        {"=loads", CYCLET_ERR_SYNTAX, "label"},
        {"a=loads,b=loads", CYCLET_ERR_SYNTAX, "two labels"},
        {"a=loads,A=stores", CYCLET_ERR_SYNTAX, "two events"},
        {"l2-misses", CYCLET_ERR_UNAVAILABLE, "'l2-misses'"},
        {"broken", CYCLET_ERR_UNAVAILABLE, "not wired"},
        {"cycles:u", CYCLET_ERR_UNAVAILABLE, "mode filter"},
        {"{branches,branch-misses}", CYCLET_ERR_CONFLICT, "group"},
        {"branches:D,branch-misses", CYCLET_ERR_CONFLICT, "'branch-misses'"},
    };

    for (unsigned i = 0; i < COUNT(cases); i++) {
        test_case("%s", cases[i].list);
        assert_equal(try_start(cases[i].list), cases[i].error);
        assert_has(cyclet_error(), cases[i].words);
        assert_lacks(cyclet_error(), "\n");
    }
}

TEST(an_error_that_cuts_a_long_name_short_is_still_utf8)
{
    char list[200] = "x";

    REPEAT(60)
    {
        memcpy(list + strlen(list), "\u00e9", sizeof "\u00e9");
    }
    assert_equal(try_start(list), CYCLET_ERR_UNKNOWN);
    assert_true(mbstowcs(NULL, cyclet_error(), 0) != (size_t)-1);
}

TEST(the_list_need_not_outlast_the_call)
{
    char *list = strdup("mine=loads,stores:u,r300,loads/cycles");

    start(list);
    free(list);
    assert_string_equal(listed(), "mine stores:u r300 cycles ");
    assert_has(printed(), "loads/cycles");
    list = strdup("unheard-of");
    assert_equal(try_start(list), CYCLET_ERR_UNKNOWN);
    free(list);
    assert_has(cyclet_error(), "'unheard-of'");
}

TEST(what_the_cpu_lacks_is_unavailable_with_a_reason_and_the_rest_is_counted)
{
    static const char *const lacking[] = {"l2-misses", "broken",       "elsewhere", "cycles:u",
                                          "loads:h",   "loads+broken", "r408",      "branches"};
    struct cyclet_event_info event;
    struct cyclet_stats stats;

    fake.present = 0x3b;
    start("l2-misses,broken,elsewhere,cycles:u,loads:h,loads+broken,r408,branches,stores");
    CALL("a", 5);
    for (unsigned i = 0; i < COUNT(lacking); i++) {
        test_case("%s", lacking[i]);
        assert_equal(cyclet_get_nth("a", i, &stats), CYCLET_ERR_UNAVAILABLE);
        assert_equal(cyclet_get("a", lacking[i], &stats), CYCLET_ERR_UNAVAILABLE);
        assert_equal(stats.calls, 1);
        assert_equal(stats.samples, 0);
        assert_true(stats.flags & CYCLET_FLAG_UNAVAILABLE);
        assert_ok(cyclet_get_event(i, &event));
        assert_true(event.note && *event.note);
    }
    assert_equal(get("a", "stores").total, 20);
}

TEST(a_doubtful_event_carries_its_caveat_however_it_is_spelt)
{
    static const char *const spellings[] = {"shaky", "r200", "loads+shaky", "x=shaky:k"};
    struct cyclet_event_info event;

    for (unsigned i = 0; i < COUNT(spellings); i++) {
        test_case("%s", spellings[i]);
        start(spellings[i]);
        assert_ok(cyclet_get_event(0, &event));
        assert_equal(event.flags, CYCLET_FLAG_DOUBTFUL);
        assert_has(event.note, "twice");
    }
}

TEST(the_default_list_and_all_leave_out_what_cannot_be_counted)
{
    start(NULL);
    assert_string_equal(listed(), "cycles instructions loads ");
    start("all");
    assert_string_equal(listed(), "cycles RETIRED LOAD STORE CACHE_ACCESS CACHE_MISS BRANCH "
                                  "MISPREDICT STALL SHAKY ");
    cyclet_stop();
    fake.present = 0;
    assert_equal(try_start(NULL), CYCLET_ERR_UNAVAILABLE);
    assert_has(cyclet_error(), "'cycles'");
}

TEST(modes_filter_and_the_default_counts_in_all)
{
    start("loads,loads:u,loads:k");
    CYCLET_BEGIN("a");
    fake_count(FAKE_LOAD, 1);
    fake.mode = CYCLET_USER;
    fake_count(FAKE_LOAD, 10);
    fake.mode = CYCLET_KERNEL;
    CYCLET_END("a");
    assert_equal(get("a", "loads").total, 11);
    assert_equal(get("a", "LOAD:u").total, 10);
    assert_equal(get("a", "loads:k").total, 1);
}

TEST(three_loads_and_two_stores_read_3_and_2_apart_and_5_summed)
{
    start("loads,stores,both=loads+stores");
    CYCLET_BEGIN("a");
    fake_count(FAKE_LOAD, 3);
    fake_count(FAKE_STORE, 2);
    CYCLET_END("a");
    assert_equal(get("a", "loads").total, 3);
    assert_equal(get("a", "r8").total, 2);
    assert_equal(get("a", "Both").total, 5);
    assert_equal(get("a", "stores + loads").total, 5);
}

TEST(an_event_is_given_the_code_that_it_has_on_its_counter)
{
    for (unsigned missing = 3; missing <= 5; missing += 2) {
        fake.present = 0x3fU & ~(1U << missing);
        start("l1d-misses");
        CALL("a", 10);
        assert_equal(get("a", "l1d-misses").total, 60);
        cyclet_stop();
    }
}

TEST(events_by_constant_are_found_by_position_label_or_portable_name)
{
    static const struct cyclet_choice choices[] = {{CYCLET_CYCLES, 0, NULL},
                                                   {CYCLET_FAKE_STALL, CYCLET_KERNEL, "waits"},
                                                   {CYCLET_FAKE_LOAD, 0, NULL},
                                                   {CYCLET_L2_MISSES, 0, NULL},
                                                   {CYCLET_OPEN_ELSEWHERE, 0, NULL}};
    const size_t size = CYCLET_MEMORY_SIZE(1, COUNT(choices));
    void *memory = test_memory(size);
    struct cyclet_stats stats;

    assert_equal(cyclet_start_events(NULL, 1, memory, size), CYCLET_ERR_ARGUMENT);
    assert_equal(cyclet_start_events(choices, 0, memory, size), CYCLET_ERR_ARGUMENT);
    assert_ok(cyclet_start_events(choices, COUNT(choices), memory, size));
    CALL("a", 10);
    assert_ok(cyclet_get_nth("a", 0, &stats));
    assert_equal(stats.total, 10);
    assert_equal(get("a", "waits").total, 90);
    assert_equal(get("a", "loads").total, 30);
    assert_equal(cyclet_get_nth("a", 3, &stats), CYCLET_ERR_UNAVAILABLE);
    assert_equal(cyclet_get_nth("a", 4, &stats), CYCLET_ERR_UNAVAILABLE);
    assert_equal(cyclet_get_nth("a", 5, &stats), CYCLET_ERR_NOT_FOUND);
    assert_has(printed(), "waits");
}

TEST(any_jumble_of_list_pieces_starts_or_says_why_not)
{
    static const char *const pieces[] = {
        "cycles", "loads", "branches", "mispredict", "cpi", "all", "traffic", "time",
        "broken", "r3c",   "x",        ",",          ",",   ",",   ",",       "{",
        "}",      ":u",    ":D",       "=",          "/",   "+",   " ",       "\xff"};
    unsigned started = 0;

    REPEAT(20000)
    {
        for (unsigned left = random_below(10); left; left--) {
            const char *piece = pieces[random_below(COUNT(pieces))];

            test_sink(NULL, piece, strlen(piece));
        }
        char *list = strdup(heard());
        test_case("%s", list);
        int error = cyclet_start(list, test_memory(16384), 16384);
        free(list);
        assert_equal(*cyclet_error() != '\0', error < 0);
        if (error)
            continue;
        started++;
        CALL("a", 1);
        assert_string_equal(tree(), "a:1 ");
    }
    assert_true(started > 500);
}
