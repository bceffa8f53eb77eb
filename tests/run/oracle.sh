#!/bin/bash
# oracle.sh PROGRAMS BOARD: the library's figures against those of `cyclet run`. They share no code:
# one reads a counter of the CPU, and the other follows QEMU's blocks.
# shellcheck source=tests/run/support.sh disable=SC2016 # jq has its own variables
source "$(dirname "$0")/support.sh"

# The library counts the call instruction too. A Cortex-M has only SysTick, which on this board steps
# 3.2 times in an instruction; a reading may be out by half an instruction, and a total by each one's.
case $2 in
qemu-m4) board_machine=mps2-an386 shift=7 steps=3.2 slack=0.5 ;;
*) board_machine=virt shift=0 steps=1 slack=0 ;;
esac
name=$2

the_library_counts_what_the_emulator_ran() {
    "$root/boards/run" --elf program.elf "$name" "$sources/oracle.c" >/dev/null
    machine=$board_machine
    ends 0 -- -icount shift=$shift
    mv out emulator
    quietly report --format json console
    holds --slurpfile emulator emulator --argjson steps $steps --argjson slack $slack '
        def near($count; $calls): (. / $steps - $count - $calls | fabs) <= $slack * $calls;
        (.regions | length) == 3 and all(.regions[]; .path[0] as $name | .calls as $calls
            | ($emulator[0].regions[] | select(.path[-2:] == ["measure_" + $name, $name])) as $it
            | $it.events.instructions as $ran
            | $calls == 20 and $it.calls == 20 and $ran.min > 100 and $ran.max > $ran.min and
              (.events[] | (.total | near($ran.total; 20)) and (.min | near($ran.min; 1)) and
                           (.max | near($ran.max; 1)) and (.last | near($ran.last; 1))))'
}

run_all
