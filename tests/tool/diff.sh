#!/bin/bash
# The gate.
# shellcheck source=tests/tool/support.sh
source "$(dirname "$0")/support.sh"

# one CALLS TOTAL [FIELDS]: a log of one region.
one() { { heading && region 0 a "$1" "$2" '' "${3:-}"; } | forge; }
two() { { heading && region 0 a 1 "$1" && region 1 b 1 "$2" in=0; } | forge; }

exactly_the_limit_passes_and_one_count_more_fails() {
    # Doubles get the first three wrong, and cannot tell the last from its neighbour.
    local calls before after limit
    while read -r calls before after limit; do
        one "$calls" "$before" >old
        one "$calls" "$after" >new
        quietly diff --limit "cycles=$limit" old new
        lacks out FAIL
        one "$calls" $((after + 1)) >new
        gives 1 diff --limit "cycles=$limit" old new
        has out 'FAIL: over the limit'
    done <<'END'
1 100 107 7%
3 1000 1001 0.1%
10 1 4 .3
1 100 100 0%
1 100 300 200
7 4000000000000000000 4200000000000000000 5%
END
}

means_are_compared_and_not_totals() {
    one 10 1000 >old
    one 1000 90000 >new
    gives 0 diff --format json --limit cycles=0% old new
    holds '.passed and (.changes[0] | [.path, .event, .old, .new, .change]) == [["a"], "cycles", 100, 90, -0.1]'
}

without_limits_nothing_fails() {
    two 100 50 >old
    one 1 900 >new
    quietly diff old new
    has out '^a +cycles +100 +900 +\+800 +\+800.00%$'
    has out '^a/b .* gone$'
}

a_regions_own_limit_replaces_the_general_one() {
    two 100 50 >old
    two 101 60 >new
    gives 1 diff --limit cycles=5% old new
    quietly diff --limit cycles=5% --limit cycles@b=20% old new
    quietly diff --limit cycles@a=1 old new
    gives 1 diff --limit cycles=50% --limit cycles@b=20% --limit cycles@a/b=9 old new
    gives 1 diff --limit cycles=50% --limit cycles=9 old new
}

a_rise_from_0_breaks_any_percentage() {
    one 1 0 >old
    one 1 50 >new
    gives 1 diff --limit cycles=1000% old new
    has out 'from 0'
    quietly diff --limit cycles=50 old new
    quietly diff --limit cycles=0% old old
}

a_missing_region_fails_and_a_new_one_does_not() {
    two 100 50 >old
    one 1 100 >new
    gives 1 diff --limit cycles=5% old new
    has out '^a/b .*FAIL: missing'
    quietly diff --limit cycles=5% new old
    has out '^a/b .* new$'
}

a_limited_event_that_goes_missing_fails() {
    one 1 100 >old
    { heading && region 0 a 1 100; } | sed 's/cycles/loads/g' | forge >new
    gives 1 diff --limit cycles=5% old new
    { heading && echo region,r=0,c=0,calls=1,name=a; } | sed 's/portable=cycles/flags=2/' | forge >new
    gives 1 diff --limit cycles=5% --format json old new
    holds '.changes[0] | .verdict == "missing" and .new == null and .new_flags == ["unavailable"]'
    gives 2 diff --limit cycles=5% new new
    has err 'unavailable in the old log'
}

a_limited_figure_that_becomes_doubtful_fails() {
    one 1 100 >old
    one 1 90 flags=8 >new
    gives 1 diff --limit cycles=5% old new
    has out 'FAIL: now doubtful; wrapped'
    gives 0 diff --limit cycles=5% new new
    has err 'warning: .*wrapped'
    gives 1 diff --strict --limit cycles=5% new new
}

a_cost_that_collapses_passes_with_a_warning() {
    one 1 1000 >old
    one 1 2 >new
    gives 0 diff --limit cycles=5% old new
    has err "warning: cycles of 'a' collapsed from 1000 to 2"
    one 1 500 >new
    gives 0 diff --limit cycles=5% old new
    has err 'collapsed from 1000 to 500'
    one 1 501 >new
    quietly diff --limit cycles=5% old new
    one 5 5000 >new
    gives 0 diff --limit cycles=5% new old
    has err 'collapsed in total from 5000 to 1000 as the calls went from 5 to 1'
}

a_change_within_the_spread_of_runs_is_said_to_be() {
    for total in 100 110 105; do one 1 $total; done >old
    for total in 108 112; do one 1 $total; done >near
    for total in 111 112; do one 1 $total; done >far
    gives 1 diff --merge --limit cycles=1% old near
    has out '^a +cycles +105 +110 .*within the spread of runs'
    quietly diff --merge old far
    lacks out spread
    one 2 200 min=90,max=110 >old
    one 2 204 min=95,max=109 >new
    quietly diff old new
    has out 'within the spread of calls'
}

metrics_can_be_limited_and_less_ipc_is_worse() {
    run() { heading && echo event,e=1,name=instructions,portable=instructions && echo metric,m=0,name=ipc,kind=0,of=1,per=0 &&
        echo metric,m=1,name=cpi,kind=0,of=0,per=1 && region 0 a 1 "$1" && echo count,r=0,e=1,n=1,total=100,self=100 &&
        echo "ratio,r=0,m=0,n=1,of=100,per=$1" && echo "ratio,r=0,m=1,n=1,of=$1,per=100"; }
    run 100 | forge >fast
    run 125 | forge >slow
    quietly diff --limit ipc=20% --limit cpi=0.25 fast slow
    gives 1 diff --limit ipc=19% fast slow
    gives 1 diff --event cycles --limit cpi=0.24 fast slow
    quietly diff --limit ipc=0% --limit cpi=0% slow fast
}

logs_that_cannot_be_compared_exit_2() {
    one 1 100 >old
    { heading mips74k && region 0 a 1 900; } | forge >new
    gives 2 diff --limit cycles=5% old new
    has err 'different CPUs: mor1kx and mips74k'
    { cat old && one 1 900 | head -n 5; } >new
    gives 2 diff --limit cycles=5% old new
    gives 2 diff new old
    [[ ! -s out ]]
}

a_limit_that_would_check_nothing_exits_2() {
    for limit in cycles cycles= cycles=% cycles=-5% cycles=5,5% cycles=1e3 cycles=nan =5% cycles@=1 l1d-misses=1; do
        gives 2 diff --limit $limit "$sample" "$sample"
    done
    gives 2 diff --limit cylces=5% "$sample" "$sample"
    has err "did you mean 'cycles'"
    gives 2 diff --limit cycles@ftt=5% "$sample" "$sample"
    has err "did you mean 'fft'"
}

markdown_puts_the_failures_first() {
    two 100 50 >old
    two 101 60 >new
    gives 1 diff --format markdown --limit cycles=5% old - <new
    [[ $(cmark-gfm -e table out | grep -E '^<(h2|td)>[ac]' | tr -d '\n') == \
        '<h2>cyclet diff: 1 of 2 limited figures failed</h2><td>a/b</td><td>cycles</td><td>a</td><td>cycles</td>' ]]
}

run_all
