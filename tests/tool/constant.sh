#!/bin/bash
# `cyclet plan --format c`, and cyclet_start_plan on boards. The oracle is cyclet_start.
# shellcheck source=tests/tool/support.sh
source "$(dirname "$0")/support.sh"

# starts BOARD CALL FILE...: runs planned.c with this call, whose last arguments are left out.
starts() {
    echo "#include <cyclet/plan.h>
        extern const struct cyclet_constant_plan event_plan;
        extern const char list[];
        int start(void *memory, size_t size) { return $2, memory, size); }" >start.c
    board "$1" "$here/planned.c" start.c "${@:3}"
}

# planned BOARD PLAN-ARGUMENT...: leaves the console in planned.log.
planned() {
    quietly plan --format c "${@:2}"
    cp out plan.c
    starts "$1" 'cyclet_start_plan(&event_plan' plan.c >planned.log
}

# alike BOARD [OPTION]... CPU LIST: both starts dump the same plan, and the same counts of the events
# that do not depend on where the linker put the code. The planned one's report is left in `out`.
alike() {
    local log
    echo "const char list[] = \"$(escaped "${*: -1}" | sed 's/%/\\x/g')\";" >list.c
    starts "$1" 'cyclet_start(list' list.c >listed.log
    nm image >listed.symbols
    planned "$@"
    nm image >planned.symbols
    for log in listed planned; do
        quietly report --format json $log.log
        {
            grep -E '^@cyclet1,[0-9.]+,slot,' $log.log | sed 's/,overhead=.*//'
            jq '.passes, .metrics, (.events | map_values(del(.overhead))), (.regions[] | .path, .calls,
                (.events | map_values(.samples?)))' out
            jq '[.events | to_entries[] | select(.value.portable | IN("instructions", "loads", "stores",
                "branches")).key] as $exact | [.regions[].events[$exact[]]]' out
        } >$log.figures
    done
    diff listed.figures planned.figures || fail "the two starts differ on $1"
}

one_pass_counts_as_the_list_does_and_links_no_parser_or_planner() {
    alike qemu-rv32 qemu-riscv 'cycles,work=instructions,cpi,l2-miss-rate'
    holds '.passes == 1 and .regions[1].events.work.total == 60 * 50'
    holds '.metrics["l2-miss-rate"].flags == ["unavailable"]'
    for symbol in list_parse term_parse plan_groups grid_place port_catalog; do
        has listed.symbols " cyclet_$symbol\$"
        lacks planned.symbols " cyclet_$symbol\$"
    done
}

rotation_with_groups_pins_and_metrics_counts_as_the_list_does() {
    alike model-m55 cortex-m55 'instructions:D,cpi,{loads,stores},lpi=loads/instructions,branches,l1d-miss-rate,r11'
    holds '.passes > 1 and (.regions[0] | .events.loads.samples < 60 and .metrics.lpi > 0)'
    holds '.regions[1].events.instructions.total == 60 * 50'
}

modes_and_a_raw_code_count_as_the_list_does() {
    alike model-74k mips74k 'instructions:u,instructions:k,{loads,stores}:k,cycles,cpi:k,r1@3'
    holds '.regions[1].events | .["instructions:u"].max == 0 and .["instructions:k"].max == 50'
}

codes_that_differ_from_counter_to_counter_are_those_of_the_list() {
    alike model-feroceon feroceon all
    holds '.passes > 1'
}

a_plan_for_the_chips_own_counters_starts_where_the_full_one_is_refused() {
    planned qemu-m3 cortex-m cycles
    has planned.log "^conflict: .*'cycles': this chip lacks the planned one: .*--counters"
    alike qemu-m3 --counters 0 cortex-m cycles
    holds '.source == "SysTick" and .regions[0].events.cycles.samples == 60'
}

another_cpu_and_an_event_that_the_chip_refuses_fail_the_start() {
    planned qemu-rv32 cv32e40p cycles
    has planned.log "^unavailable: .*'qemu-riscv': the chip is this CPU, but the plan is for another"
    planned qemu-rv32 qemu-riscv cycles,r0
    has planned.log "^unavailable: .*'r0': code 0 selects no event"
    starts qemu-rv32 'cyclet_start_plan(NULL' >planned.log
    has planned.log '^bad argument'
}

labels_stay_text_in_c_and_in_cpp() {
    local label=$'a"b\\n??/ */ /* %s \xc3\xa91\t7\n#error\\'
    quietly plan --format c --name my_plan qemu-riscv "$label=cycles,${label}2=cpi"
    cat out - >program.c <<'END'
#include <stdio.h>
int main(void) { return printf("%s|%s", my_plan.events[0].name, my_plan.metrics[0].name) < 0; }
END
    for compiler in 'gcc -std=c99' 'g++ -std=c++11 -x c++'; do
        $compiler -Wall -Wextra -Wconversion -pedantic -Werror -I"$root/include" program.c -o program
        [[ $(./program) == "$label|${label}2" ]] || fail "$compiler read $(./program)"
    done
}

every_portable_event_is_written_by_a_name_that_compiles() {
    local events
    # shellcheck disable=SC2016 # the backticks are Markdown's
    events=$(sed -n '/^## Portable events/,/^## Metrics/p' "$root/docs/reference/events.md" | grep -oP '`\K[a-z0-9-]+(?=`)' | paste -sd,)
    quietly plan --format c cortex-a "$events"
    has out CYCLET_BRANCHES_TAKEN
    gcc -Wall -Werror -I"$root/include" -fsyntax-only -x c out
}

a_plan_of_another_format_does_not_compile() {
    quietly plan --format c qemu-riscv cycles
    sed 's/FORMAT != [0-9]*/FORMAT != 0/' out >old.c
    ! gcc -I"$root/include" -fsyntax-only old.c 2>err || fail "it compiled"
    has err 'make it again'
}

fewer_counters_take_more_passes() {
    quietly plan --format json --counters 0-1,2 cv32e40p cycles,loads,stores,branches
    holds '[.passes[] | map(.counter)] == [[0, 2], [0, 2], [0, 2]]'
}

wrong_names_counters_and_formats_are_refused() {
    for name in '' 1st 'a b' 'a;b' $'a\n'; do
        gives 2 plan --format c --name "$name" riscv cycles
        has err 'takes a C identifier'
    done
    for counters in '' x 32 3-2 1- -1 1,,2 1-2-3; do
        gives 2 plan --counters "$counters" riscv cycles
        has err 'takes numbers'
    done
    gives 2 plan --counters 0-9 mips74k cycles
    has err 'mips74k has no counter 5'
    gives 2 plan --format c linux task-clock
    has err 'use cyclet_start'
    gives 2 plan --name mine riscv cycles
    gives 2 plan --format csv riscv cycles
    has err 'takes table, json or c here'
    gives 2 report --format c "$sample"
    gives 2 plan --format c riscv cylces
    [[ ! -s out ]]
}

run_all
