/* Spans of one name that overlap. */
#include "load.h"

static void start_with_free_gates(void)
{
    fake.head = fake.body = fake.tail = 0;
    start("cycles");
}

TEST(spans_of_one_name_end_in_the_order_that_they_began)
{
    start_with_free_gates();
    cyclet_span_begin("latency");
    fake_run(200);
    cyclet_span_begin("latency");
    fake_run(20);
    cyclet_span_end("latency");
    assert_equal(cycles("latency").last, 220);
    assert_equal(cycles("latency").flags, CYCLET_FLAG_APPROXIMATE | CYCLET_FLAG_OPEN);
    fake_run(40);
    cyclet_span_end("latency");
    assert_equal(cycles("latency").last, 60);
    assert_equal(cycles("latency").calls, 2);
    assert_equal(cycles("latency").flags, CYCLET_FLAG_APPROXIMATE);
}

TEST(a_span_that_missed_an_end_stays_flagged_while_its_ends_are_one_behind)
{
    start_with_free_gates();
    cyclet_span_begin("latency");
    REPEAT(3)
    {
        cyclet_span_begin("latency");
        cyclet_span_end("latency");
        assert_true(cycles("latency").flags & CYCLET_FLAG_OPEN);
    }
}

TEST(spans_past_the_bound_are_flagged_and_the_others_still_meet_their_own_ends)
{
    static struct {
        uint64_t time;
        bool kept;
    } begins[4000];
    unsigned begun = 0, ended = 0, kept = 0, calls = 0, lost = 0;
    uint64_t now = 0;
    size_t used = 0;

    start_with_free_gates();
    while (begun < COUNT(begins)) {
        unsigned steps = 1 + random_below(50);

        fake_run(steps);
        now += steps;
        /* The queue fills and empties by turns. */
        if (begun == ended || random_below(10) < (begun / 400 % 2 ? 3U : 7U)) {
            cyclet_span_begin("queue");
            begins[begun].time = now;
            begins[begun].kept = kept < CYCLET_MAX_DEPTH;
            ++*(begins[begun++].kept ? &kept : &lost);
            used = lost && !used ? info().memory_used : used;
            continue;
        }
        cyclet_span_end("queue");
        if (begins[ended].kept) {
            kept--, calls++;
            assert_equal(cycles("queue").last, now - begins[ended].time);
        }
        ended++;
        assert_equal(cycles("queue").calls, calls);
    }
    assert_true(lost > 100 && calls > 1000);
    assert_equal(info().lost, lost);
    assert_equal(info().unbalanced, 0);
    assert_equal(info().memory_used, used);
    assert_true(cycles("queue").flags & CYCLET_FLAG_TOO_DEEP);
}
