#!/bin/bash
# Regressions that a limit on the mean does not see, and budgets. diff.sh has the plain cases.
# shellcheck source=tests/tool/support.sh
source "$(dirname "$0")/support.sh"

# one CALLS TOTAL [FIELDS]: a log of one region, at 1 MHz.
one() { { heading mor1kx,hz=1000000 && region 0 a "$1" "$2" '' "${3:-}"; } | forge; }

# with RECORD...: a log of a sound region, and of these records.
with() { { heading && region 0 a 1 100 && printf '%s\n' "$@"; } | forge; }

each_statistic_has_a_limit_of_its_own() {
    one 10 1000 self=500,min=50,max=200 >old
    one 11 1100 self=600,min=65,max=280 >new
    local figure holds breaks
    while read -r figure holds breaks; do
        quietly diff --limit "$figure=$holds" old new
        gives 1 diff --limit "$figure=$breaks" old new
        has out "^a +${figure%@*} .*FAIL: over the limit"
    done <<'END'
calls 10% 9.9%
calls@a 1 0
cycles.total 10% 99
cycles.self 20% 19%
cycles.min 15 14
cycles.max@a 40% 39%
time.max 80us 0.079ms
END
}

totals_are_of_an_average_run_and_of_all_calls() {
    one 10 1000 >old
    cat old old old >thrice
    quietly diff --merge --limit calls=0 --limit cycles.total=0 old thrice
    one 10 400 n=4 >sampled
    quietly diff --limit cycles.total=0 sampled old
    one 10 399 n=4 >sampled
    gives 1 diff --limit cycles.total=0 sampled old
    one 10 400 n=4,max=100 >sampled
    gives 0 diff --limit cycles.max=9% sampled old
    has err 'cycles.max .* not checked: the event took turns'
}

a_total_that_breaks_the_limit_through_more_calls_is_told() {
    one 100 10000 >old
    one 102 10200 >near
    one 103 10300 >new
    for limit in 2% 2; do
        quietly diff --strict --limit cycles=$limit old near
        gives 0 diff --limit cycles=$limit old new
        has err "'a' is over the limit in total: from 10000 to 10300 as the calls went from 100 to 103"
        has out 'passed with warnings'
        gives 1 diff --strict --limit cycles=$limit old new
    done
    for other in calls=3% cycles.total=3% cycles.total=none; do
        quietly diff --strict --limit cycles=2% --limit $other old new
    done
}

a_limit_that_cannot_be_applied_to_a_region_is_told() {
    local words fields
    while IFS='|' read -r words fields; do
        with "region,r=1,c=0,$fields,name=b" "count,r=1,e=0,n=0,total=0,self=0,flags=1" >log
        gives 0 diff --limit cycles=2% log log
        has err "warning: cycles of 'b' is not checked: $words"
        has out "^b +cycles .*not checked"
        gives 1 diff --strict --limit cycles=2% log log
        quietly diff --strict --limit cycles=2% --limit cycles@b=none log log
        gives 2 diff --limit cycles@b=2% log log
        has err "$words"
        gives 0 check --budget cycles=100 log
        has err "$words"
    done <<'END'
the event was on a counter for none|calls=1
the region never ended|calls=0,flags=128
END
    quietly diff log log
    has out '^b +cycles .*open'
    with region,r=1,c=0,calls=0,name=reset count,r=1,e=0,n=0,total=0,self=0,flags=1 >log
    quietly diff --strict --limit cycles=2% log log
}

calls_that_were_not_recorded_are_told() {
    one 1 100 >old
    { heading mor1kx,lost=7 && region 0 a 1 100; } | forge >new
    gives 0 diff --limit cycles=2% old new
    has err '7 calls were not recorded'
    gives 1 diff --strict --limit cycles=2% old new
}

a_fall_fails_only_where_it_is_limited() {
    one 1 1000 >old
    one 1 200 >new
    quietly diff --limit cycles=2% --limit-fall cycles=80% old new
    gives 1 diff --limit cycles=2% --limit-fall cycles=79% old new
    has out '^a +cycles .* -79% +FAIL: fell'
    gives 1 diff --limit-fall cycles.total@a=799 old new
    quietly diff --limit-fall cycles=0 new old
}

# rate CPU NAME FIELDS COUNTER CODE PERCENT: a metric, which is an event over cycles.
rate() {
    {
        heading "$1"
        printf '%s\n' event,e=1,name=x "metric,m=0,name=$2,kind=2,$3" \
            "slot,pass=0,counter=$4,e=1,code=$5,overhead=0"
        region 0 a 1 100
        printf '%s\n' "count,r=0,e=1,n=1,total=$6,self=$6" "ratio,r=0,m=0,n=1,of=$6,per=100"
    } | forge
}

# On the Emotion Engine, dual issue is event 2 of counter 1.
a_metric_is_limited_in_the_direction_that_is_worse() {
    local cpu name fields
    while read -r cpu name fields; do
        rate "$cpu" "$name" "$fields" 1 2 90 >good
        rate "$cpu" "$name" "$fields" 1 2 10 >bad
        gives 1 diff --limit "$name=5%" good bad
        has out 'higher is better'
        quietly diff --limit "$name=5%" bad good
        quietly check --budget "$name=90%" good
        gives 1 check --budget "$name=0.11" bad
    done <<'END'
ps2-ee dual-issue-rate of=1,per=0
ps2-ee a-label of=1,per=0
linux coverage
new-core its-own of=1,per=0,higher=1
END
}

# labelled CPU FIELDS COUNTER CODE
labelled() {
    {
        printf '%s\n' "begin,cpu=$1" "event,e=0,name=x,$2" context,c=0,kind=0,name=main \
            "slot,pass=0,counter=$3,e=0,code=$4,overhead=0"
        region 0 a 1 100
    } | forge
}

# On the 74K, code 23 of the even counters is another event than that of the odd ones.
a_label_with_two_meanings_is_neither_compared_nor_merged() {
    local status cpu one other
    while IFS='|' read -r status cpu one other; do
        # shellcheck disable=SC2086 # they are split on purpose
        labelled "$cpu" $one >old && labelled "$cpu" $other >new
        gives "$status" diff --limit x=1% old new
        ((!status)) || has err "'x' counts .* in the old log, but"
        gives "$status" report --merge old new
    done <<'END'
2|mor1kx|portable=cycles 0 0|portable=loads 0 0
2|mor1kx|portable=loads 0 0|portable=loads,modes=1 0 0
2|mips74k|modes=0 0 23|modes=0 1 23
0|mips74k|modes=0 0 23|modes=0 2 23
0|mips74k|portable=l1d-misses 1 24|modes=0 3 24
2|new-core|modes=0 0 7|modes=0 0 8
2|linux|modes=0 16 536870914|modes=0 16 536870915
END
    rate ps2-ee m of=1,per=0 1 2 50 >old
    rate ps2-ee m of=0,per=1 1 2 50 >new
    gives 2 diff old new
    has err "'m' counts DUAL_ISSUE/cycles in the old log, but cycles/DUAL_ISSUE"
}

a_budget_needs_no_baseline() {
    one 10 1000 max=400 >log
    local figure holds breaks
    while read -r figure holds breaks; do
        quietly check --budget "$figure=$holds" log
        gives 1 check --budget "$figure=$breaks" log
        has out 'FAIL: over the budget'
    done <<'END'
cycles 100 99.9
cycles.max@a 400 399
cycles.total 1000 999
calls 10 9
time 0.1ms 99999
time.max 400µs 0.000399s
END
    quietly check --format json --budget cycles=1 --budget cycles@a=100 log
    holds '.passed and [.changes[] | [.old, .new, .limit]] == [[null, 100, "100"]]'
    quietly check --format html --budget cycles=100 log
    one 10 1000 flags=8 >wrapped
    gives 1 check --budget cycles=200 wrapped
    has out 'FAIL: doubtful; wrapped'
}

a_budget_that_would_check_nothing_exits_2() {
    local words budget
    while IFS='|' read -r words budget; do
        gives 2 check ${budget:+--budget "$budget"} "$sample"
        has err "$words"
    done <<'END'
nothing to check|
a budget is an amount|cycles=5%
only time has units|cycles=5ms
did you mean 'fft'|cycles@ftt=5
has .mean, .total|cycles.worst=5
cpi has no total|cpi.total=5
calls stands alone|calls.max=5
from one region|cycles=none
END
}

# Leaves the parts of the program's output in part1 to part4.
run_regressions() {
    board model-m55 "$here/regressions.c" >log || fail "$(cat log)"
    awk '/^== / { n++ } { print > "part" n }' log
}

no_regression_of_a_real_program_passes_in_silence() {
    run_regressions
    gives 1 diff --limit instructions=2% --format json part1 part3
    holds '[.changes[] | select(.limit) | [.path[0], .verdict]] ==
        [["descend", "over-limit"], ["often", "more-calls"]]'
    # The three outermost calls go 19 levels deep between them, with 200 nops and a few more in each.
    holds '.changes[] | select(.limit and .path == ["descend"]) | .old * 3 / 19 | . > 200 and . < 215'
    gives 1 diff --strict --limit instructions=2% part2 part4
    has err "instructions of 'init' is not checked: the event was on a counter for none"
}

# The target prints fewer decimals, so the two may differ by half of the last that it prints.
the_targets_tables_agree_with_the_tools() {
    run_regressions
    quietly report --format json part1
    jq -r '.regions[] | [.path[0], .calls, .events[].mean, .metrics.time / 1000, .metrics.ipc] | @tsv' \
        out >reported
    sed -n '/mean of a call/,/^$/p' part1 | grep -E '^(descend|often) ' | sed 's/ us / /' |
        paste - reported | awk '{
            for (i = 2; i <= 7; i++) {
                dot = index($i, ".")
                if ($1 != $8 || ($i - $(i + 7)) ^ 2 > (dot ? 0.5 / 10 ^ (length($i) - dot) : 0) ^ 2) exit 1
            }
        } END { if (NR != 2) exit 1 }' || fail "the means differ: $(cat reported part1)"
    quietly report --event cycles part1
    sed -n '/^Tasks and handlers/,/^$/p' out | awk '/%/ { print $1, $2, $4, $5 }' >ranked
    (($(wc -l <ranked) == 3))
    sed -n '/^name  *kind/,$p' part1 | awk '/%$/ { print $1, $2, $(NF - 1), $NF }' | diff - ranked
}

run_all
