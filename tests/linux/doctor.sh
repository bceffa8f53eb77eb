#!/bin/bash
# doctor.sh PROGRAMS: cyclet doctor, on this machine.
# shellcheck source=tests/tool/support.sh
source "$(dirname "$0")/../tool/support.sh"

the_doctor_lists_what_is_counted_and_runs_the_self_test() {
    CYCLET_EVENTS=nonsense CYCLET_OUTPUT=dump quietly doctor
    sed -n '/^Counted:/,/^$/p' out >counted
    has counted 'task-clock page-faults|^ +page-faults'
    has out "^perf_event_paranoid +$(cat /proc/sys/kernel/perf_event_paranoid)$"
    has out '^page-faults .* plausible'
    has out ' 0 against the table$'
    [[ ! -e dump ]] || fail "it heeded CYCLET_OUTPUT"
}

the_doctor_and_perf_agree_on_whether_there_is_a_pmu() {
    quietly doctor
    if perf stat -x, -e cycles:u true 2>&1 | grep -E '^[0-9]+,' >/dev/null; then
        has out '^hardware counters +[1-9]'
    else
        has out '^hardware counters +0$'
        has out '^Unavailable \(no PMU'
    fi
}

run_all
