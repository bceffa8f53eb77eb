#!/bin/bash
# Units of work, from the target to each report. crc is 200 instructions for 64 bytes, work is 200
# for 40, and filter is 100 for 3 samples.
# shellcheck source=tests/tool/support.sh
source "$(dirname "$0")/../tool/support.sh"

program=$here/../benchmark/units.c
board qemu-rv32 "$program" >"$scratch/log" || fail "$(grep -v '^@' "$scratch/log")"
rm image

the_targets_table_has_each_unit() {
    sed -n '/^per byte/,/^$/p' ../log >bytes
    has bytes '^crc +3\.125$'
    has bytes '^work +5\.000$'
    has bytes '^filter +-$'
    sed -n '/^per sample/,/^$/p' ../log >samples
    has samples '^filter +33\.333$'
}

each_format_has_them_and_no_other_region_is_doubted() {
    local flat
    for flat in '' --flat --merge; do
        quietly report $flat --format json ../log
        holds '.regions | map({(.path[0]): .metrics["instructions/byte"]}) | add ==
            {work: 5, crc: 3.125, filter: null, plain: null}'
        holds '[.regions[].metric_flags[][]] == [] and
            (.metrics | keys == ["instructions/byte", "instructions/sample"])'
    done
    quietly report ../log
    has out '^region +instructions/byte +instructions/sample$'
    has out '^filter +- +33\.333$'
    quietly report --format csv --event instructions/byte ../log
    has out ',crc,instructions/byte,5,5,,,,,,3\.125,$'
}

the_gate_sees_less_work_for_the_same_cost() {
    board qemu-rv32 -DBYTES=50 "$program" >new
    quietly diff --strict --limit instructions=1% --limit instructions/byte=28% ../log new
    gives 1 diff --limit instructions/byte=27% ../log new
    has out 'crc.*3\.125.*4\.000'
}

calls_that_were_not_alike_have_no_figure() {
    board qemu-rv32 -DCHANGE "$program" >new
    has new '^crc +-$'
    has new '^crc changed its units'
    quietly report new
    has out 'changed its units'
    quietly report --format json new
    holds '.regions[] | select(.path == ["crc"]) | .metrics["instructions/byte"] == null and
        .metric_flags["instructions/byte"] == ["unavailable"]'
    gives 1 diff --limit instructions/byte=50% ../log new
}

time_and_recursion_and_flags_carry_over() {
    {
        heading mor1kx,hz=1000000
        region 1 tree 6 800 '' inner=4,min=400,max=400,flags=8
        echo units,r=1,n=100,name=node
    } | forge >log
    quietly report --format json log
    holds '.regions[0] | .metrics["cycles/node"] == 4 and .metrics["time/node"] == 4000 and
        .metric_flags["cycles/node"] == ["wrapped"]'
}

too_many_units_are_refused() {
    {
        heading
        for i in {1..1100}; do
            region "$i" "r$i" 1 1
            echo "units,r=$i,n=1,name=u$i"
        done
    } | forge >log
    gives 2 report log
    has err 'limit of 1024 events and metrics'
}

run_all
