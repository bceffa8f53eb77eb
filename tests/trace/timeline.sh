#!/bin/bash
# The timeline of play.c, through the tool, against the program's own arithmetic.
# shellcheck source=tests/trace/support.sh disable=SC2016 # jq has its own variables
. "$(dirname "$0")/support.sh"

play() {
    "$programs/trace-play" "$@" >log
    convert
}

# The calls in the timeline, and those that were made. A call whose begin was lost has none here.
# shellcheck disable=SC2120 # most have no argument
list_calls() {
    local fields=${1:-5}
    in_trace 'calls | "= \(.track)|\(.name)|\(if .args.note then "" else .begin end)|\(.end)|\(.args.cycles)|\(.args.instructions)"' |
        cut -d '|' -f "1-$fields" | sort >shown
    grep -a '^= ' log | cut -d '|' -f "1-$fields" | sort >made
}

# shellcheck disable=SC2120
is_whole() {
    list_calls "$@"
    diff made shown >&2 || fail "the timeline is not what was played"
    in_trace '.traceEvents[] | select(.ph == "C" or .s == "t") | "+ \(.ph)|\(.name)|\(.ts | ns)|\(.args.value // "")"' |
        diff <(grep -a '^+ ' log) - >&2 || fail "the notes are not those that were made"
}

# has_gaps LEAST: every call that is shown was made, and there are that many or more.
has_gaps() {
    list_calls
    sed -E 's/^([^|]*\|[^|]*\|)[0-9]+/\1/' made | sort - made | comm -13 - shown >wrong
    [[ ! -s wrong ]] || fail "calls that were never made: $(head wrong)"
    (($(wc -l <shown) >= $1)) || fail "only $(wc -l <shown) calls are shown"
    true_of_trace 'lost | length > 0 and all(. > 0)'
}

# The events that are shown and those that are lost are all that the library says there were.
is_counted() {
    quietly report --format json log
    holds --argjson all "$(grep -ao 'recorded,n=[0-9]*' log | tail -n 1 | cut -d = -f 2)" \
        '.timeline.events + .timeline.lost == $all'
}

every_call_has_its_times_and_counts() {
    for seed in 1 2 3; do
        play $seed 1500 1000000 0 cycles
        is_whole
        adds_up cycles
    done
}

each_slice_has_all_of_its_counters() {
    play 4 1500 1000000 0 instructions,cycles
    is_whole 6
    adds_up instructions
}

inner_calls_of_a_recursion_are_shown_and_not_counted_twice() {
    play 6 1500 1000000 0 cycles recursion
    is_whole
    adds_up cycles
    true_of_trace 'any(.traceEvents[]; .args.recursive.cycles > 0)'
}

slices_have_the_events_of_their_own_pass() {
    play 7 1500 1000000 0 cycles:D,instructions,loads,stores,branches,branch-misses,l1d-misses,l1d-accesses
    is_whole
    adds_up cycles
    true_of_trace '[calls | .args | keys] | unique | length > 1'
}

times_and_counts_outlast_many_wraps_of_the_counter() {
    play 8 1500 1000000 0 cycles long
    is_whole
    true_of_trace 'any(calls; .args.cycles > 4294967296)'
}

a_stream_is_whole_with_a_dump_at_its_end_or_middle_or_with_none() {
    for option in '' dumps no-dump; do
        play 9 1500 16384 50 cycles misses $option
        is_whole
    done
    quietly report log
    has out 'flushes but no dump'
}

a_ring_that_has_wrapped_shows_the_latest_calls_after_a_counted_gap() {
    for seed in 10 11 12; do
        play $seed 3000 16384 0 cycles recursion long
        has_gaps 100
        is_counted
        grep -qxF "$(grep -a '^= ' log | tail -n 1 | cut -d '|' -f 1-5)" shown || fail "the last call is missing"
        true_of_trace 'lost | length == 1'
    done
}

the_ring_keeps_what_led_up_to_the_worst_miss_and_the_latest_calls() {
    play 13 5000 16384 0 cycles misses
    has_gaps 100
    true_of_trace '[calls | select(.name == "frame") | .args.cycles] == [9000]'
    true_of_trace '(calls | select(.name == "frame") | .begin) as $miss | [calls | select(.end <= $miss)] | length > 60'
    true_of_trace 'lost | length == 2'
    true_of_trace '(calls | select(.name == "frame") | .end) as $miss | any(.traceEvents[];
        (.name | startswith("frame missed its 1 us deadline in 4 of 4 calls. Call 2 took 9.00 us")) and (.ts | ns) == $miss)'
}

# Each flush finds the ring more than half full, and a miss comes soon after one.
a_miss_takes_no_room_from_a_stream() {
    play 9 2250 16384 440 cycles misses
    is_whole
}

a_slow_sink_loses_the_newest_events_and_counts_them() {
    play 14 400 8192 100 cycles slow
    has_gaps 300
    is_counted
    holds --argjson made "$(grep -ac '^= handler uart|uart' log)" \
        '.regions[] | select(.path == ["uart"]) | .calls == $made'
}

a_lost_or_damaged_line_of_a_stream_is_a_gap() {
    "$programs/trace-play" 15 600 16384 40 cycles recursion >whole
    local lines line
    mapfile -t lines < <(grep -an '^@' whole | sed '/,begin,cpu/,$d' | grep -v ',named,' | cut -d : -f 1)
    for line in "${lines[@]:3:24}"; do
        if ((line % 2)); then sed "${line}d" whole; else sed "${line}s/,/x,/2" whole; fi >log
        convert
        if sed -n "${line}p" whole | grep -qE ',events,|,~'; then has_gaps 150; else is_whole; fi
    done
}

only_the_last_run_in_a_log_is_shown() {
    for option in '' no-dump; do
        "$programs/trace-play" 16 300 16384 40 cycles | grep -a '^@' >log
        "$programs/trace-play" 17 500 16384 40 cycles $option >>log
        convert
        is_whole
    done
}

a_core_shows_who_had_it() {
    play 18 800 1000000 0 cycles
    in_trace '[.traceEvents[] | select(.tid == 256 and (.ph == "B" or .ph == "E"))] | group_by(.name)[]
        | "\(.[0].name) \(map((.ts | ns) * (if .ph == "E" then 1 else -1 end)) | add)"' | grep handler >shown
    grep -a '^= handler' log | awk -F '[|]' '$1 == "= handler " $2 { sum[substr($1, 3)] += $5 }
        END { for (name in sum) print name, sum[name] }' | sort | diff - shown
}

a_log_with_no_timeline_says_how_to_get_one() {
    gives 2 report --format perfetto "$sample"
    has err 'cyclet_trace_start'
}

run_all
