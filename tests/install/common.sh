# What the tests of the ways in share. Each takes a top-level build folder, and works outside it.
# shellcheck shell=bash disable=SC2034 # the tests read these
set -euo pipefail

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
root=$(realpath "$here/../..")
built=$(realpath "$1")
tool=$built/cyclet
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$here/consumer" "$work"
cd "$work"
unset MAKEFLAGS

rv32=(-march=rv32imac -mabi=ilp32 -misa-spec=2.2 -mcmodel=medany -ffreestanding)
cross=(-DCMAKE_SYSTEM_NAME=Generic -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY)

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# quietly COMMAND...: its output is left in the file log, and shown if it fails.
quietly() {
    "$@" >log 2>&1 || { cat log >&2 && fail "$*"; }
}

# refused PATTERN COMMAND...: it fails, and says why.
refused() {
    ! "${@:2}" >log 2>&1 || fail "accepted: ${*:2}"
    grep -Eq -- "$1" log || { cat log >&2 && fail "no '$1' from: ${*:2}"; }
}

# reports CONDITION COMMAND...: the dump that it writes has one region, of ten calls, for which
# the jq condition holds.
reports() {
    "${@:2}" >dump || { cat dump >&2 && fail "${*:2}"; }
    "$tool" report --format json dump >report.json
    jq -e ".regions | length == 1 and (.[0] | .calls == 10 and ($1))" report.json >/dev/null ||
        { cat report.json >&2 && fail "$1"; }
}

# Which events a host or a Cortex-M has, and what they read, varies.
counted='.path == ["nops"] and any(.events[]; .samples == 10)'
exact='.path == ["nops"] and (.events.instructions | .min == 100 and .max == 100 and .flags == [])'

# on_board BOARD FILES-AND-FLAGS...: links what a consumer built with the board's start-up code.
on_board() {
    CYCLET_BOARD_BARE=1 "$root/boards/run" "$1" "$here/board.c" "${@:2}"
}

# consume FOLDER CMAKE-ARGUMENT...
consume() {
    quietly cmake -S consumer -B "$@"
    quietly cmake --build "$1"
}

counts_on_qemu() (
    # shellcheck source=tests/run/targets.sh
    source "$root/tests/run/targets.sh"
    build m3 -DWAY=finished "$root/tests/run/endings.c"
    "$tool" run --machine "$machine" --output dump program.elf
    "$tool" report --flat --format json dump | jq -e '.regions[] | select(.path == ["work"]) | .calls == 50'
)
