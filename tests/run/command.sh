#!/bin/bash
# How `cyclet run` ends, what it takes and refuses, and what the reports make of its dump.
# shellcheck source=tests/run/support.sh disable=SC2016 # jq has its own variables
source "$(dirname "$0")/support.sh"

ending() { build "$1" -DWAY="$2" "$sources/endings.c"; }

# The first 50 calls are in the log, and main is flagged as cut short.
kept_the_counts() {
    places_in main >found
    has found '^main/work 50 [0-9 ]+$'
    has found '^main 1 .* open$'
    adds_up
}

a_run_ends_at_a_function_or_after_so_many_instructions() {
    for name in m3 rv32 a64; do
        ending $name spins
        ends 0 --until finished
        [[ ! -s said ]] || fail "it complained"
        places_in main >found
        has found '^main/work 50 '
        lacks found 'finished|spins/work'
        has_no_flags
        for limit in 100000 100001 100002; do
            ends 0 --instructions $limit
            (($(counted) == limit))
        done
        kept_the_counts
    done
    gives 2 run --machine virt --output log --until finishd program.elf
    has err "no function 'finishd'.*finished"
    ending m3 finished
    ends 0 --until spins
    has said "ended before 'spins'"
}

a_time_out_or_a_signal_keeps_what_was_counted() {
    local status=0
    ending m3 spins
    ends 124 --timeout 2
    has said 'timed out.*--until'
    has said 'The last was at 0x[0-9a-f]+ in (spins|work) \(endings.c:[0-9]+\)'
    kept_the_counts
    timeout --foreground --preserve-status -s INT 3 \
        "$programs/tool-cyclet" run --machine "$machine" --output log program.elf 2>said || status=$?
    ((status == 130))
    quietly report --format json log
    kept_the_counts
}

a_crash_is_named_and_keeps_what_was_counted() {
    local name way message
    while read -r name way message; do
        ending "$name" "$way"
        ends 125
        has said "$message"
        has said "in $way \(endings.c"
        kept_the_counts
    done <<'END'
m3 faults a handler is in an endless loop
m3 locks_up the core locks up
m3 resets reset the machine
rv32 faults runs no more instructions
a64 faults handler faults too
m3 calls_null a handler is in an endless loop
rv32 calls_null runs no more instructions
a64 calls_null handler faults too
m3 loads_from_nowhere a handler is in an endless loop
END
    has found '^main/loads_from_nowhere 1 2 2 '
}

any_file_name_gives_the_same_dump() {
    build m3 "$sources/ordinary.c" -lm
    ends 0
    mkdir 'a, b=c'
    cp program.elf 'a, b=c/-x,,é "1".elf'
    quietly run --machine "$machine" --output 'a, b=c/log, too' 'a, b=c/-x,,é "1".elf'
    cmp log 'a, b=c/log, too'
}

a_stripped_program_has_the_same_calls_by_address() {
    build m3 "$sources/ordinary.c" -lm
    ends 0
    local all address figures
    all=$(counted)
    figures=$(places_in fibonacci)
    address=$(arm-none-eabi-nm program.elf | sed -n 's/^0*\(.*\) t fibonacci$/0x\1/p')
    arm-none-eabi-strip program.elf
    ends 0
    has said 'is stripped'
    (($(counted) == all))
    [[ $(places_in "$address") == "${figures/fibonacci/$address}" ]] || fail "$(places)"
}

newlib_and_cpp_run_with_their_own_linker_script() {
    target m3
    "$gcc" -mcpu=cortex-m3 -Os -g -fno-exceptions --specs=rdimon.specs \
        -T "$sources/own.ld" -Wl,--no-warn-rwx-segments "$sources/own.cpp" -o program.elf
    ends 0
    has console 'sum 30'
    has_no_flags
    places_in main >found
    has found '^main/dsp::filter<int>::step\(int, int\) 5 '
    has found '^main/[^/]*veneer/dsp::in_ram\(int\) 5 10 10 2 2$'
    ends 0 --until dsp::in_ram
    [[ ! -s console ]] || fail "it ran on"
}

line_of() { grep -n -F -- "$1" "$sources/known.S" | sed -n "${2:-1}s/:.*//p"; }

lines_and_stacks_reach_every_format() {
    build rv32 "$sources"/known.{c,S}
    ends 7
    local all
    all=$(counted)
    holds --argjson line "$(line_of 'REPEAT(1b)')" \
        '.lines[] | select(.function == "known" and .line == $line) | .instructions == 200'
    quietly report log
    has out "^ *[0-9.]+% +200 +known +known.S:$(line_of 'REPEAT(1b)')$"
    quietly report --format folded log
    has out ';main;known;jumps;leaf 8$'
    (($(awk '{ sum += $NF } END { print sum }' out) == all))
    quietly report --format html log
    has out 'known.S'
    quietly report --format callgrind log
    (($(awk '/^calls=/ { getline; next } /^[0-9]/ { sum += $2 } END { print sum }' out) == all))
    callgrind_annotate --threshold=100 --auto=yes out >annotated
    has annotated '^ *808 .*known.S:leaf$'
    has annotated '^ *200 .*REPEAT\(1b\)'
    callgrind_annotate --threshold=100 --inclusive=yes --auto=no out >annotated
    has annotated '^ *2,120 .*known.S:known$'
}

sources_are_found_from_outside_the_build_folder() {
    mkdir src objects
    cp "$sources"/{known.c,known.S} src
    (cd objects && build rv32 ../src/known.{c,S})
    target rv32
    cp objects/program.elf .
    ends 7
    quietly report --format callgrind log
    mkdir -p else/where
    (cd else/where && callgrind_annotate --threshold=100 --auto=yes ../../out) >annotated
    has annotated '^ *200 .*REPEAT\(1b\)'
}

# refuses PATTERN ARGUMENT...
refuses() {
    gives 2 run "${@:2}"
    has err "$1"
}

what_cannot_run_is_refused_with_the_cause() {
    local usual=(--machine mps2-an385 --output log)
    ending m3 finished
    head -c 5000 program.elf >short
    arm-none-eabi-objcopy -O binary program.elf program.bin
    arm-none-eabi-gcc -c -x c /dev/null -o object
    echo 'void _start(void) {}' | arm-none-eabi-gcc -mcpu=cortex-a15 -nostdlib -x c - -o a15
    refuses 'needs --machine' --output log program.elf
    refuses 'needs --output' --machine virt program.elf
    refuses 'overwrite the program' --machine virt --output ./program.elf program.elf
    refuses 'takes one program' "${usual[@]}" program.elf program.elf
    refuses 'No such file' "${usual[@]}" absent
    refuses 'not an ELF file' "${usual[@]}" program.bin
    refuses 'cut short' "${usual[@]}" short
    refuses 'nothing to load' "${usual[@]}" object
    refuses 'no Cortex-M vector table' "${usual[@]}" a15
    refuses 'Cortex-M, RISC-V or AArch64|operating system' "${usual[@]}" "$programs/tool-cyclet"
    refuses 'cannot write' --machine mps2-an385 --output absent/log program.elf
    refuses 'No space' --machine mps2-an385 --output /dev/full program.elf
    refuses 'install QEMU' "${usual[@]}" --qemu ./absent program.elf
    echo old >log
    refuses 'did not start the program' --machine none-such --output log program.elf
    [[ ! -s log ]] || fail "an old log is left"
}

# The stand-in does what plugins/loader.c does in QEMU 9.0 and later.
a_qemu_with_another_plugin_interface_is_refused() {
    ending m3 finished
    printf '%s\n' '#!/bin/sh' 'echo "plugin requires API version 1, but this QEMU supports only" \
        "a minimum version of 2" >&2' 'exit 1' >qemu
    chmod +x qemu
    refuses 'knows version 1 of that interface' --machine "$machine" --output log --qemu ./qemu program.elf
}

run_all
