/* The caller's memory: exactly enough, too little, and used again. */
#include "test.h"

static const char *const lists[] = {
    "cycles",
    "cycles,instructions,cpi,loads",
    "all",
    "cycles,instructions,loads:D,stores:D,stall:D,branches,mispredict,branches:u,branches:k,"
    "mispredict:u,mispredict:k,branches:uk,mispredict:uk",
    "a label of some length and then more of it as a person who likes words might well give it "
    "to one event=loads",
    "{loads,branches},{loads,mispredict},{stores,branches},traffic,l1d-miss-rate,l2-miss-rate",
};

/* Each at an address of its own, as literals are. */
static const char *name_of(unsigned number)
{
    static char names[200][4];

    (void)snprintf(names[number], sizeof *names, "%u", number % 1000);
    return names[number];
}

/* Regions of one step each, `depth` deep, and the rest side by side. */
static void run_regions(unsigned regions, unsigned depth)
{
    for (unsigned i = 0; i < regions; i++) {
        begin_literal(name_of(i));
        fake_run(1);
        if (i + 1 >= depth)
            end_literal(name_of(i));
    }
    for (unsigned i = depth - 1; i--;)
        end_literal(name_of(i));
}

TEST(every_size_starts_or_names_a_size_that_holds_two_regions)
{
    for (unsigned i = 0; i < COUNT(lists); i++) {
        struct cyclet_info found;
        size_t size = 0, tried = 0;
        char words[32];

        for (; cyclet_start(lists[i], test_memory(size), size); size += 4) {
            test_case("%s in %zu", lists[i], size);
            assert_equal(cyclet_get_info(&found), CYCLET_ERR_NOT_STARTED);
            (void)snprintf(words, sizeof words, " %zu bytes", found.memory_needed);
            assert_has(cyclet_error(), words);
            assert_true(found.memory_needed > size);
            if (found.memory_needed == tried)
                continue;
            tried = found.memory_needed;
            assert_ok(cyclet_start(lists[i], test_memory(tried), tried));
            run_regions(2, 2);
            assert_equal(info().lost, 0);
        }
        assert_true(info().memory_used <= size);
    }
}

TEST(null_memory_is_too_little)
{
    assert_equal(cyclet_start("cycles", NULL, 100000), CYCLET_ERR_MEMORY);
}

TEST(the_size_macro_is_enough_at_any_alignment_and_shape_with_every_figure_in_doubt)
{
    static const struct {
        const char *list;
        unsigned events;
    } cases[] = {{"cycles", 1},
                 {"cpi", 3},
                 {"cycles,instructions,loads,stores,stall,shaky", 6},
                 {"branches,mispredict", 2},
                 {"branches,mispredict,branches:u,branches:k,mispredict:u,mispredict:k", 6},
                 {"all", 2 * 6}};
    static const unsigned counts[] = {1, 2, 3, 10, 64, 200};

    for (unsigned i = 0; i < COUNT(cases) * COUNT(counts) * 2; i++) {
        unsigned regions = counts[i / 2 % COUNT(counts)], which = i / 2 / COUNT(counts);
        size_t size = CYCLET_MEMORY_SIZE(regions, cases[which].events), skew = i % 7;

        test_case("%s, %u regions", cases[which].list, regions);
        fake.width = 64;
        assert_ok(cyclet_start(cases[which].list, (char *)test_memory(size + skew) + skew, size));
        fake.witness = true;
        fake.width = 1;
        run_regions(regions, i % 2 ? 1 : regions < CYCLET_MAX_DEPTH ? regions : CYCLET_MAX_DEPTH);
        assert_equal(info().lost, 0);
    }
}

TEST(when_memory_runs_out_at_any_size_the_loss_is_flagged_and_the_rest_is_right)
{
    struct cyclet_stats stats;
    unsigned short_runs = 0;

    for (size_t size = 0; size <= CYCLET_MEMORY_SIZE(9, 1); size += 8) {
        if (cyclet_start("cycles", test_memory(size), size))
            continue;
        test_case("%zu bytes", size);
        REPEAT(2)
        {
            run_regions(9, 4);
        }
        uint64_t recorded = 0;
        for (unsigned i = 0; i < 9; i++) {
            int error = cyclet_get(name_of(i), "cycles", &stats);

            assert_equal(error, stats.calls ? 0 : CYCLET_ERR_MEMORY);
            assert_equal(stats.total, error ? 0 : i < 3 ? 2 * (9 - i) : 2);
            assert_true(!error || (stats.flags & CYCLET_FLAG_NO_MEMORY));
            recorded += stats.calls;
        }
        assert_equal(info().lost, 18 - recorded);
        assert_equal(info().unbalanced, 0);
        assert_equal(strstr(printed(), "out of memory") != NULL, recorded < 18);
        short_runs += recorded < 18;
    }
    assert_true(short_runs > 50);
}

TEST(a_million_calls_use_the_memory_of_one)
{
    fake.head = fake.body = fake.tail = 0;
    start("cycles");
    CALL("a", 1);
    size_t used = info().memory_used;
    REPEAT(1000000 - 1)
    {
        CALL("a", 0);
    }
    assert_equal(cycles("a").calls, 1000000);
    assert_equal(info().memory_used, used);
}

TEST(removed_regions_and_their_names_give_their_memory_back)
{
    size_t used = 0;
    char name[16];

    start("cycles");
    REPEAT(100)
    {
        (void)snprintf(name, sizeof name, "job %u", repeat);
        cyclet_begin(name);
        run_regions(20, 3);
        cyclet_end(name);
        assert_ok(cyclet_remove(name));
        used = used ? used : info().memory_used;
    }
    assert_equal(info().memory_used, used);
    assert_string_equal(tree(), "");
}

TEST(removing_some_of_many_siblings_leaves_the_others)
{
    bool there[100] = {false};
    struct cyclet_stats stats;

    start("cycles");
    REPEAT(3000)
    {
        unsigned i = random_below(COUNT(there));

        if (random_below(2)) {
            assert_equal(cyclet_remove(name_of(i)), there[i] ? 0 : CYCLET_ERR_NOT_FOUND);
            there[i] = false;
        } else {
            begin_literal(name_of(i));
            end_literal(name_of(i));
            there[i] = true;
        }
    }
    for (unsigned i = 0; i < COUNT(there); i++)
        assert_equal(cyclet_get(name_of(i), "cycles", &stats), there[i] ? 0 : CYCLET_ERR_NOT_FOUND);
}

TEST(a_histogram_with_no_room_is_an_error_and_regions_go_on)
{
    const size_t size = CYCLET_MEMORY_SIZE(1, 1);

    assert_ok(cyclet_start("cycles", test_memory(size), size));
    assert_equal(cyclet_keep_histogram("a", "cycles"), CYCLET_ERR_MEMORY);
    CALL("a", 5);
    assert_equal(cycles("a").total, 5);
}
