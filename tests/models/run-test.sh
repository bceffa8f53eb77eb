#!/bin/bash
# run-test.sh BOARD: checks a model board against its manuals, without the library.
set -uo pipefail

board=${1:?usage: run-test.sh BOARD}
here=$(dirname "$(readlink -f "$0")")
unit=$here/${board#model-}.c
export CYCLET_BOARD_BARE=1 CYCLET_BOARD_TIMEOUT=60
failures=0 forbidden=0 options=()

# expect SENTENCE STATUS PATTERN ARGUMENT...
expect() {
    local output status
    output=$("$here/../../boards/run" "${options[@]}" "$board" -Wall -Wextra -Wconversion -Werror \
        "${@:4}" 2>&1)
    status=$?
    if [[ $status == "$2" && $output == *"$3"* ]]; then
        echo "ok: $1"
    else
        printf 'FAILED: %s (status %s, wanted %s)\n%s\n' "$1" "$status" "$2" "$output"
        ((++failures))
    fi
}

# forbid WHAT MESSAGE: the next case of the unit's forbidden().
forbid() {
    ((++forbidden))
    expect "$1 fails the run" 125 "$2" "-DFORBID=$forbidden" "$unit"
}

# refuse ARGUMENTS MESSAGE
refuse() {
    CYCLET_BOARD_ARGS=$1 expect "$1 is refused" 125 "$2" "$unit"
}

expect "events, interrupts and time can be steered" 0 '' "$here/core.c"
expect "the same holds at -Os" 0 '' -Os "$here/core.c"
expect "the counter unit follows its manual" 0 '' "$unit"
if [[ $board != model-ee ]]; then
    options=(--clang)
    expect "Clang's code runs too" 0 '' "$here/core.c"
    options=()
fi
refuse "--quirk sticky" "no quirk is called sticky"
refuse "--counters 9" "cannot have 9 counters"

case $board in
model-74k)
    expect "big-endian code can be steered" 0 '' -EB "$here/core.c"
    expect "the unit is the same big-endian" 0 '' -EB "$unit"
    CYCLET_BOARD_ARGS="--chip 24k" expect "an option picks the chip" 125 "the chip has 2" "$unit"
    forbid "an event above 127" "event 128 is above 127"
    forbid "an absent counter" "counter 2 is absent"
    forbid "writing Count" "Count is written"
    forbid "a reserved control bit" "reserved bits"
    forbid "CP0 in user mode" "Status.CU0 clear"
    forbid "a variant from another family" "does not fit this board"
    ;;
model-ee)
    forbid "mtps with a plain sync" "mtps is not followed by sync.p"
    forbid "mtpc with no barrier" "mtpc is not followed by sync.p"
    forbid "a PCCR bit that is not writable" "outside the writable mask"
    forbid "a reserved event" "event 17 of counter 1 is reserved"
    forbid "writing Count" "Count is written"
    forbid "bit 31 with no handler" "no handler at the level-2 vector 0x80000080"
    forbid "a MIPS32 instruction" "not an R5900 instruction"
    ;;
model-feroceon)
    forbid "c14 on Kirkwood" "c14 is used on Kirkwood"
    forbid "two selector bits" "several selector bits"
    forbid "enabling no event" "enabled with no event"
    forbid "a reserved L2 event" "reserved event"
    forbid "a third L2 counter" "L2 counter 2 is absent"
    forbid "probing an unknown core" "not known to have Marvell's counters"
    forbid "CP15 in user mode" "user mode"
    ;;
model-m55)
    expect "exceptions and SysTick follow the manual" 0 '' "$here/exceptions.c"
    forbid "an 8-bit counter after the PMU" "together with the PMU"
    forbid "the PMU after an 8-bit counter" "together with the DWT's 8-bit counters"
    forbid "a 16-bit access" "only 32-bit accesses"
    forbid "programming an absent counter" "counter 4 is absent"
    forbid "starting an absent counter" "starts a counter that is absent"
    forbid "using an absent PMU" "the PMU is absent"
    forbid "an Armv8.1-M long shift" "long shift"
    ;;
model-m7)
    expect "exceptions and SysTick follow the manual" 0 '' "$here/exceptions.c"
    forbid "any PMU access" "older than Armv8.1-M"
    forbid "a byte access" "only 32-bit accesses"
    forbid "an absent 8-bit counter" "8-bit counters are absent"
    forbid "an unprivileged access" "without privilege"
    ;;
esac

((failures == 0))
