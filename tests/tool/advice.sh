#!/bin/bash
# Each flag says what happened, what to do and where, on the target and in every report.
# shellcheck source=tests/tool/support.sh
source "$(dirname "$0")/support.sh"

unpolled="SysTick's handler does not call cyclet_poll"
late='a tick was held off too long'

# caused BITS [MORE FIELDS]: a heading whose dump has these causes.
caused() { heading | sed "1s/\$/,causes=$1${2:+,$2}/"; }

a_tick_that_does_not_poll_is_named_from_target_to_report() {
    local table
    board model-m7 "$here/unpolled.c" >log || fail "$(cat log)"
    for table in print load; do
        sed -n "/^== unpolled $table/,/^== [a-z]* load\|^@cyclet/p" log >printed
        has printed '^(erase|worker) .*\(w\) [0-9]'
        has printed "^\(w\) $unpolled: call it on every tick$"
        lacks printed 'doubtful|more often'
        sed -n "/^== masked $table/,/^== [a-z]* load\|^@cyclet/p" log >printed
        has printed "^\(w\) $late: use cyclet_use_timer$"
        lacks printed "$unpolled"
    done
    sed -n '/^== early/,/^== unpolled/p' log >printed
    lacks printed 'causes=|doubtful'
    has printed "^\(w\) $unpolled"
    sed -n '/^== sound/,$p' log >printed
    lacks printed '\([a-z]+\) '

    quietly report --dump 2 log
    has out "^  Cause: $unpolled\.$"
    has out '^  Remedy: call it on every tick\.$'
    has out '^  Where: \[worker\] erase, .*load of worker'
    quietly report --dump 3 --format json log
    holds '[.doubts[] | [.flag, .remedy, .causes[].cause]] == [["wrapped", null, "late-tick"]]'
    quietly report --dump 4 --format json log
    holds '.doubts == []'
    quietly report --dump 4 log
    lacks out Flags
    quietly report --dump 1 --format json log
    holds '[.doubts[].causes[].cause] == ["unpolled-tick"]'
    quietly report --follow - <log
    [[ $(grep -oE "$unpolled|$late" out | paste -sd '|') == "$unpolled|$unpolled|$late" ]] ||
        fail "not each dump's own"
}

every_format_gives_the_cause_the_remedy_and_the_region() {
    local format
    { caused 2 && region 1 erase 1 50 '' flags=8 && region 2 sound 1 50; } | forge >log
    for format in table markdown html; do
        quietly report --format $format log
        has out "Cause: $late\.$"
        has out 'Remedy: use cyclet\\?_use\\?_timer\.$'
        has out 'Where: erase$'
        lacks out 'more often'
    done
}

a_dump_with_no_cause_gets_the_general_advice() {
    local causes
    # None; one of another flag; one of a later library.
    for causes in 0 8 2048; do
        { caused $causes && region 1 erase 1 50 '' flags=8; } | forge >log
        quietly report log
        has out '^wrapped: a counter may have wrapped unseen'
        has out 'Remedy: call cyclet_poll more often'
        lacks out 'Cause|stopped'
    done
}

every_flag_has_advice_of_its_own() {
    { heading && region 1 all 1 50 '' flags=$((0x1ffc)); } | forge >log
    quietly report --format json log
    holds '[.doubts[].flag] == .regions[0].events.cycles.flags and (.doubts | length) == 11'
    holds '[.doubts[] | .what, .remedy | strings | select(length > 9)] | unique | length == 22'
}

merged_logs_keep_the_advice_of_each() {
    { caused 2 && region 1 erase 1 50 '' flags=8; } | forge >first
    { caused 4 && region 1 idle 1 50 '' flags=8; } | forge >second
    { heading && region 1 old 1 50 '' flags=8; } | forge >older
    { heading && region 1 erase 1 50; } | forge >sound
    quietly report --merge --flat --format json first second sound
    holds '.doubts[0] | [.causes[].cause] == ["late-tick", "unpolled-period"] and .remedy == null
        and .where.names == ["erase", "idle"]'
    quietly report --merge first older
    has out "Cause: $late"
    has out 'Otherwise: call cyclet_poll more often'
}

only_the_doubts_of_shown_figures_are_listed() {
    { caused 2 && region 1 erase 1 50 '' flags=8 && region 2 sound 1 50; } | forge >log
    quietly report --filter sound log
    lacks out 'Flags|wrapped|erase'
}

a_diff_advises_on_each_side_from_its_own_causes() {
    { caused 2 && region 1 erase 1 50 '' flags=8 && region 2 idle 1 50; } | forge >old
    { caused 8 && region 1 erase 1 50 && region 2 idle 1 50 '' flags=16; } | forge >new
    quietly diff --format json old new
    holds '[.old, .new | .doubts[] | [.flag, .causes[].cause, .where.names[]]] ==
        [["wrapped", "late-tick", "erase"], ["stopped", "new-reload", "idle"]]'
    quietly diff old new
    sed -n '/^Flags in the old log/,$p' out >advice
    has advice "Cause: $late"
    has advice 'Where: erase$'
    lacks advice idle
    has out 'Cause: SysTick was set anew'
}

many_regions_are_counted_and_a_few_named() {
    local i
    { heading && for i in {1..300}; do region "$i" "r$i" 1 50 '' flags=16; done; } | forge >log
    quietly report log
    has out '^  Where: r1, r2, r3, r4, r5 and 295 more$'
    quietly report --format json log
    holds '.doubts[0].where == {names: ["r1", "r2", "r3", "r4", "r5"], more: 295}'
}

a_name_in_the_advice_stays_text() {
    { caused 0 unbalanced=1 && region 1 "$(escaped $'<b>*%s*\e[1m\n# x')" 1 50 flags=64; } | forge >log
    quietly report log
    has out '^  Where: <b>\*%s\*\\x1b\[1m\\x0a# x$'
    quietly report --format html log
    has out '^<li>Where: &lt;b&gt;'
    lacks out '<b>\*'
    quietly report --format markdown log
    lacks out '^# x|[^\\]<b>|[^\\]\*%s'
}

bad_ends_and_unrecorded_calls_say_where() {
    {
        caused 0 unbalanced=2,lost=7
        region 1 early 1 50 flags=64 && region 2 full 1 50 flags=256 && region 3 deep 1 50 flags=512
        region 4 signalled 1 50 flags=32 && region 5 rotated 1 50 '' flags=32
    } | forge >log
    quietly report --filter rotated log
    has out '^Missing, extra or crossed ends: 2, in early\.$'
    has out '^Calls not recorded: 7, of or inside full, deep, signalled\.$'
    quietly report --format json log
    holds '.unbalanced_in.names == ["early"] and .unrecorded_in.names == ["full", "deep", "signalled"]'
    { caused 0 lost=7 && region 1 sound 1 50; } | forge >log
    quietly report log
    has out '^Calls not recorded: 7, outside any region.*more memory'
}

an_approximate_event_is_not_called_doubtful() {
    { heading | sed '2s/$/,flags=1024,note=why/' && region 1 r 1 50; } | forge >log
    quietly report log
    has out '^Note: cycles is approximate: why\.$'
    lacks out doubtful
}

run_all
