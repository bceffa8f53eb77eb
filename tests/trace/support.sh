# What the timeline's tests share. They work on the file `log`.
# shellcheck shell=bash
# shellcheck source=tests/tool/support.sh
. "$(dirname "${BASH_SOURCE[0]}")/../tool/support.sh"
trace=$root/tests/trace

# in_trace FILTER: runs jq on the timeline, with slices.jq.
in_trace() { jq -r -L "$trace" "include \"slices\"; $1" trace.json; }
true_of_trace() { [[ $(in_trace "$1") == true ]] || fail "not true of the timeline: $1"; }

convert() {
    quietly report --format perfetto log
    mv out trace.json
    true_of_trace 'nested and paired'
}

# adds_up EVENT: nothing was lost, and each region's slices have its total.
adds_up() {
    true_of_trace 'lost == []'
    in_trace "[calls] | group_by(.name)[] | \"\\(.[0].name) \\(map(.args[\"$1\"] // 0) | add)\"" | sort >sliced
    quietly report --flat --format json log
    jq -r --arg event "$1" '.regions[] | select(.calls > 0) | "\(.path[0]) \(.events[$event].total)"' out |
        sort | diff - sliced || fail "the slices of $1 do not add up to the totals"
    [[ -s sliced ]] || fail "there are no slices"
}
