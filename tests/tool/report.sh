#!/bin/bash
# What a report shows, and how it is chosen.
# shellcheck source=tests/tool/support.sh
source "$(dirname "$0")/support.sh"

# a (self 100) holds b and c; b also runs on its own.
tree() {
    heading "$@"
    region 0 a 2 700 '' self=100
    region 1 b 4 200 in=0 at=5
    region 2 c 1 400 in=0
    region 3 b 3 300 '' at=4
}

paths_are() { holds "[.regions[].path | join(\"/\")] | join(\" \") == \"$1\""; }

the_table_is_a_tree_with_total_share_and_self() {
    tree | forge >log
    quietly report log
    has out '^a +2 +700 +70.0% +100 +350 '
    has out '^  c +1 +400 +40.0% +400 +400 '
}

siblings_are_sorted_and_regions_filtered() {
    tree | forge >log
    quietly report --format json --sort total log
    paths_are 'a a/c a/b b'
    quietly report --format json --sort self log
    paths_are 'b a a/c a/b'
    quietly report --format json --sort calls log
    paths_are 'b a a/b a/c'
    quietly report --format json --filter b log
    paths_are 'a/b b'
    quietly report --format json --filter a log
    paths_are 'a a/b a/c'
    quietly report --format json --filter 'a/?' log
    paths_are 'a/b a/c'
    gives 2 report --filter z log
}

a_flat_report_sums_places_and_takes_the_latest_last() {
    tree | forge >log
    quietly report --format json --flat log
    holds '.regions[1] | .path == ["b"] and .calls == 7 and
        (.events.cycles | [.total, .min, .max, .last, .share]) == [500, 50, 100, 50, 0.5]'
}

contexts_of_one_name_and_kind_are_one() {
    {
        heading
        printf 'context,c=%s\n' 1,kind=1,name=t 2,kind=1,name=t 3,kind=2,name=t 4,kind=3,name=span
        for c in 1 2 3 4; do region $c a 1 $((c * 10)) | sed "s/,c=0/,c=$c/"; done
    } | forge >log
    quietly report --format json log
    holds '[.regions[] | [.context_kind, .events.cycles.total, .events.cycles.share]] ==
        [["task", 30, 0.5], ["handlers", 30, 0.5], ["spans", 40, null]]'
}

an_event_is_chosen_by_any_of_its_names() {
    quietly report --format json --event 'LD, Memory_Stalls' --event cpi "$sample"
    holds '.regions[0] | [(.events, .metrics) | keys_unsorted] == [["loads", "memory-stalls"], ["cpi"]]'
    gives 2 report --event cylces "$sample"
    has err "did you mean 'cycles'"
}

a_rotated_event_shows_its_coverage_and_an_unsampled_one_is_not_0() {
    { heading && region 0 a 8 100 '' n=2 && region 1 b 1 100 && echo region,r=2,c=0,calls=3,name=c &&
        echo count,r=2,e=0,n=0,total=0,self=0,flags=1; } | forge >log
    quietly report log
    has out '^a +8 +25.0% +100 +80.0% +100 +50 '
    has out '^c +3 +0.0%( +-){6} +not-sampled$'
    has out '^not-sampled: no samples. The event was on a counter for no whole call'
    quietly report --format json log
    holds '.regions[2].events.cycles | .samples == 0 and ([.total, .self, .min, .max, .last, .mean] | unique) == [null]'
}

stalls_are_told_as_a_share_of_the_cycles() {
    { heading && echo event,e=1,name=LSU_STALL,portable=memory-stalls && region 0 a 4 4000 &&
        echo count,r=0,e=1,n=2,total=1440,self=1440; } | forge >log
    quietly report log
    has out '^a +72% load/store stalls$'
}

a_rate_is_a_fraction_in_json_and_a_percentage_elsewhere() {
    { heading && echo metric,m=0,name=miss-rate,kind=2 && region 0 a 1 9 && echo ratio,r=0,m=0,n=1,of=5,per=100,flags=8; } | forge >log
    quietly report --format json log
    holds '.regions[0] | .metrics["miss-rate"] == 0.05 and .metric_flags["miss-rate"] == ["wrapped"]'
    quietly report log
    has out '^a +5.00% +wrapped'
    quietly report --format csv log
    has out ',5%,wrapped$'
}

dumps_are_chosen_by_number() {
    for total in 10 20 30; do { heading && region 0 a 1 $total; } | forge; done >log
    for choice in 1:10 2:20 -1:30 -3:10; do
        quietly report --format json --dump ${choice%:*} log
        holds ".regions[0].events.cycles.total == ${choice#*:}"
    done
    gives 2 report --dump 4 log
    has err 'the log has 3'
}

merged_runs_add_up_and_their_metrics_are_of_the_sums() {
    run() { heading && echo metric,m=0,name=cpi,kind=0 && region 0 a "$1" "$2" &&
        printf '%s\n' "ratio,r=0,m=0,n=$1,of=$2,per=$3" "bin,h=1,low=$4,high=$5,n=$1" histogram,h=1,e=0,bins=1,region=a; }
    run 1 100 100 100 100 | forge >one
    run 3 300 60 96 103 | forge >two
    quietly report --format json --merge one two
    holds '.runs == 2 and (.regions[0] | .calls == 4 and .events.cycles.total == 400 and .metrics.cpi == 2.5)'
    holds '.histograms[0].bins == [{low: 96, high: 103, calls: 4}]'
    gives 2 report one two
}

merged_boards_of_different_cpus_stay_apart() {
    tree mor1kx | forge >one
    tree mips74k | forge >two
    quietly report --format json --merge one two
    holds '[.regions[] | select(.path == ["a"]) | [.cpu, .events.cycles.total, .events.cycles.share]] ==
        [["mor1kx", 700, 0.7], ["mips74k", 700, 0.7]]'
}

there_is_colour_only_on_a_terminal() {
    quietly report "$sample"
    lacks out $'\e'
    TERM=xterm NO_COLOR='' script -qec "$programs/tool-cyclet report $sample" /dev/null >out </dev/null
    has out $'\e\\[1m'
    TERM=xterm NO_COLOR=1 script -qec "$programs/tool-cyclet report $sample" /dev/null >out </dev/null
    lacks out $'\e'
}

a_failed_write_exits_2() {
    local status=0
    cyclet report "$sample" >/dev/full 2>err || status=$?
    ((status == 2))
    has err 'cannot write'
}

the_mean_of_a_recursion_is_of_its_outermost_calls() {
    {
        heading mor1kx,hz=1000000000
        region 1 new 500 1000 '' inner=498,min=400,max=600
        region 2 old 500 1000 '' min=400,max=600
        region 3 vague 500 1000 '' min=100,max=300
        region 4 open 9 0 flags=128 inner=9,flags=128
    } | forge >log
    quietly report --format json log
    holds '[.regions[].events.cycles | [.mean, .flags]] | del(.[2][0]) ==
        [[500, []], [500, []], [["recursive"]], [null, ["open"]]]'
    holds '.regions[0].metrics.time == 500 and (.regions[2].events.cycles.mean | . > 100 and . < 300)'
}

time_and_elapsed_time_come_from_a_timer() {
    {
        heading
        printf '%s\n' event,e=1,name=timer-ticks timer,e=1,hz=1000000
        region 1 work 2 700
        printf '%s\n' count,r=1,e=1,n=2,total=3000,self=3000 elapsed,r=1,interruptions=1,e=1,total=5000
    } | forge >log
    quietly report --format json log
    holds '.regions[0] | .metrics.time == 1500000 and .elapsed.ns == 5000000'
}

# 3,000 cycles at 1 MHz and 1,000 at 500 kHz are 5 ms. All 4,000 at 500 kHz would be 3 ms more.
time_allows_for_an_earlier_clock_rate() {
    {
        heading mor1kx,hz=500000
        region 1 work 2 4000
        echo shift,r=1,own=18446744073706551616
    } | forge >log
    quietly report --format json log
    holds '.regions[0].metrics.time == 2500000'
}

run_all
