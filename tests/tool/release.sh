#!/bin/bash
# A dump of release 0.1.0 opens whole. The expected figures follow from its program.c.
# shellcheck source=tests/tool/support.sh
source "$(dirname "$0")/support.sh"
stored=$here/release-0.1.0

line_of() { grep -n -m 1 -F -- "$1" "$stored/program.c" | cut -d : -f 1; }

its_elf_file_names_functions_and_samples() {
    nm "$stored/program.elf" >symbols
    has symbols ' cyclet_careful$'
    lacks symbols ' cyclet_image_code$'
    quietly report --format json --elf "$stored/program.elf" "$stored/console.log"
    holds '[.regions[] | [.context, (.path | join("/")), .calls]] == [["main", "caller", 6],
        ["main", "caller/leaf", 12], ["main", "caller/leaf/nops", 12], ["interrupt", "uart", 6],
        ["worker", "leaf", 1], ["worker", "leaf/nops", 1]]'
    holds '[.sampling[0].addresses[] | [.context, .path, .function, .samples]] ==
        [["main", ["caller"], "sampled", 6], ["worker", [], "leaf", 2]]'
    holds ".sampling[0].lines[0] | .file == \"./program.c\" and .line == $(line_of '("nop")')"
}

it_is_whole_without_the_elf_file() {
    gives 0 report --format json "$stored/console.log"
    holds '.partial == false and .passes == 2 and .sampling[0].samples == 8'
    holds '.regions[2] | (.path[0] | startswith("0x")) and .events.instructions.total == 12 * 40
        and .events.loads.samples < .calls and .metrics.cpi >= 1'
    holds '.histograms[0].bins == [{low: 40, high: 40, calls: 13}]'
    holds '.regions[0].interruptions == 6 and any(.load[]; .name == "uart" and .runs == 6)'
}

every_format_shows_its_functions() {
    for format in table csv markdown html folded callgrind; do
        quietly report --format $format --elf "$stored/program.elf" "$stored/console.log"
        has out caller
    done
}

its_landmark_still_tells_another_build() {
    arm-none-eabi-objcopy --strip-symbol cyclet_careful --add-symbol cyclet_careful=0x10 \
        "$stored/program.elf" other.elf
    gives 2 report --elf other.elf "$stored/console.log"
    has err 'lies elsewhere'
}

run_all
