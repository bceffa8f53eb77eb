#!/bin/bash
# Programs whose true shares are known, from the interrupt to the report.
# shellcheck source=tests/sampling/support.sh
source "$(dirname "$0")/support.sh"

# shellcheck disable=SC2016 # jq's variables
splits() {
    sampled "$1" "$sampling/split.c" "${@:3}"
    quietly report --elf elf --format json log
    jq -r '[.sampling[0].functions[:3][] | "\(.function) \(.share)"] | join(", ")' out
    holds --arg event "$2" '.sampling[0] | .event == $event and .samples >= 2490 and .dropped == 0'
    holds '.sampling[0].functions[:3] | map(.function) == ["seventy", "twenty", "ten"] and
        ([map(.share), [0.7, 0.2, 0.1]] | transpose | all(.[0] - .[1] | fabs <= 0.03))'
    holds --argjson line "$(line_of split.c 'SPINNER(seventy')" \
        '.sampling[0].lines[0] | .line == $line and (.file | endswith("split.c"))'
    holds '.sampling[0].addresses[0].path == ["rounds"]'
    # The target ranks the addresses too, for cyclet_print.
    holds --argjson printed "[$(sed -En 's/^ *([0-9.]+)%  0x.*/\1/p' log | paste -sd,)]" \
        '.sampling[0] | .samples as $all | $printed != [] and $printed ==
            [.addresses[:$printed | length][] | .samples * 1000 / $all | round / 10]'
}

the_cycle_counter_of_an_a53_finds_70_20_10() { splits qemu-a53 cycles; }
the_cycle_counter_of_an_a15_finds_70_20_10() { splits qemu-a15 cycles; }
a_timer_on_a_cv32e40p_finds_70_20_10() { splits cv32e40p timer; }
a_timer_on_an_m3_finds_70_20_10() { splits qemu-m3 timer; }
a_counter_of_a_74k_finds_70_20_10() { splits model-74k cycles; }
a_counter_of_a_big_endian_74k_finds_70_20_10() { splits model-74k cycles -EB; }
a_counter_of_an_m55_finds_70_20_10() { splits model-m55 cycles; }

cache_misses_name_the_function_that_misses_and_not_the_longest() {
    sampled model-74k "$sampling/misses.c"
    quietly report --elf elf --format json --dump 1 log
    holds '.sampling[0].functions[0] | .function == "spinner" and .share > 0.7'
    quietly report --elf elf --format json --dump 2 log
    holds '.sampling[0].functions[0] | .function == "strider" and .share > 0.95'
    # Eight rounds of 2,048 lines, one miss in 50.
    holds '.sampling[0].samples - 8 * 2048 / 50 | fabs < 25'
}

run_all
