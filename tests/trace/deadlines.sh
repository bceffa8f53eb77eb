#!/bin/bash
# Deadlines in the tool: the answer in words, merges and gates.
# shellcheck source=tests/trace/support.sh disable=SC2016 # jq has its own variables
. "$(dirname "$0")/support.sh"

# frames MICROSECONDS MISSES WORST [RECORD...]: 100 calls at 1 MHz, of which call 37 was the worst.
frames() {
    {
        heading
        echo "deadline,us=$1,${UNCHECKED:+unchecked=1,}region=frame"
        region 1 frame 100 321000
        echo "worst,r=1,total=$3,hz=1000000,misses=$2,${FLAGS:+flags=$FLAGS,}call=37,at=600000,own=3210"
        (($# == 3)) || printf '%s\n' "${@:4}"
    } | forge
}

late_frames() {
    frames 10000 1 11400 other,r=1,at=600000,kind=1,ns=170000,name=uart \
        other,r=1,at=600000,kind=0,ns=5020000,name=radio other,r=1,at=600000,kind=0,ns=3000000,name=radio
}

the_answer_comes_first_in_every_report_for_people() {
    local answer='frame missed its 10 ms deadline in 1 of 100 calls. Call 37 took 11.4 ms: 3.2 ms its own, 8.0 ms in task radio.'
    late_frames >log
    for format in table markdown; do
        quietly report --format $format log
        head -n 4 out | tr -d '\134' | tr -s ' \n' ' ' | grep -qF "$answer" || fail "$format does not begin with the answer"
    done
    quietly report --format html log
    has out "$answer"
    quietly report --format json log
    holds --arg answer "$answer" '.deadlines == [$answer] and (.regions[0].deadline | .limit_ns == 10000000 and .misses == 1
        and (.worst | [.call, .elapsed_ns, .own_ns, .ended_ns] == [37, 11400000, 3210000, 600000000]
          and .others == [{name: "radio", kind: "task", ns: 8020000}, {name: "uart", kind: "handler", ns: 170000}]))'
}

a_narrow_miss_does_not_read_as_the_limit() {
    frames 10000 1 10002 >log
    quietly report log
    has out 'took 10.002 ms'
}

a_deadline_that_held_or_may_not_have_says_which() {
    frames 10000 0 4000 >log
    quietly report log
    has out '^frame met its 10 ms deadline in 100 calls.$'
    has out '^  The worst, call 37, took 4.00 ms'
    UNCHECKED=1 frames 10000 0 4000 deadline,us=5,region=fraem >log
    quietly report --format json log
    holds '.regions[0].deadline.misses == null and (.deadlines[0] | startswith("frame may have missed"))
        and .deadlines[1] == "fraem has a deadline, but has not run."'
    FLAGS=8 frames 10000 0 4000 >log
    quietly report log
    has out 'These times are flagged: wrapped'
}

a_region_that_found_no_memory_is_not_said_never_to_have_run() {
    { heading mor1kx,lost=7 && echo deadline,us=5,region=frame && region 1 other 1 5; } | forge >log
    quietly report log
    has out '^frame has a deadline, but none of its calls was recorded.$'
}

a_worst_call_in_doubt_after_a_change_of_clock_rate_gets_the_right_remedy() {
    FLAGS=32 frames 10000 0 4000 shift,r=1,own=5 >log
    quietly report --format json log
    holds '[.doubts[] | [.flag, .remedy, .causes[].remedy]] == [["partial", null, "use cyclet_use_timer"]]'
}

merged_runs_add_their_misses_and_keep_the_worst_call() {
    { frames 10000 2 10500 other,r=1,at=600000,kind=0,ns=7290000,name=ui && late_frames && frames 10000 0 4000; } >log
    quietly report --merge --flat --format json log
    holds '.regions[0].deadline | .misses == 3 and .worst.elapsed_ns == 11400000 and .worst.others[0].name == "radio"'
    frames 20000 0 4000 >>log
    quietly report --merge log
    has out 'missed its deadlines, which differ'
}

a_miss_fails_a_gate_with_or_without_limits() {
    late_frames >late
    frames 10000 0 4000 >sound
    quietly diff --limit cycles=5% late sound
    quietly check sound
    gives 1 diff --limit cycles=5% sound late
    has out 'a deadline was missed'
    has out 'in task radio'
    gives 1 diff --format json late late
    holds '.passed == false and .missed_deadlines == 1'
    gives 1 check late
}

a_deadline_that_could_not_be_checked_warns_and_fails_a_strict_gate() {
    UNCHECKED=1 frames 10000 0 4000 >unchecked
    FLAGS=8 frames 10000 0 4000 >flagged
    frames 10000 0 4000 deadline,us=5,region=gone >unused
    for log in unchecked flagged unused; do
        gives 0 check $log
        has err 'could not be checked'
        gives 1 check --strict $log
    done
}

run_all
