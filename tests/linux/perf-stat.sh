#!/bin/bash
# perf-stat.sh EVENT: cyclet and `perf stat` agree, to 1%, on what more work adds to a process.
# Exits 77 if perf cannot count the event here.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
event=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints perf's count for a command. A hybrid CPU has a line for each kind of core.
by_perf() {
    perf stat --no-scale -x, -o "$scratch/perf" -e "$event:u" -- "$@" >/dev/null
    awk -F, '$1 ~ /^[0-9]+$/ { sum += $1 } END { printf "%.0f\n", sum }' "$scratch/perf"
}

command -v perf >/dev/null
(($(by_perf true) > 0)) || exit 77

export CYCLET_EVENTS=$event
"$here/../../boards/run" --elf "$scratch/workload" linux -Wall -Wextra -Werror -I"$here/../support" \
    "$here"/{workload,support}.c "$here/../support/check.c" >/dev/null
ours=$(($("$scratch/workload" 12000) - $("$scratch/workload" 2000)))
theirs=$(($(by_perf "$scratch/workload" 12000) - $(by_perf "$scratch/workload" 2000)))
echo "$event: cyclet $ours, perf stat $theirs"
((ours >= 9900 && (ours - theirs) * 100 <= theirs && (theirs - ours) * 100 <= theirs))
