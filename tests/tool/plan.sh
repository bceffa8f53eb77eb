#!/bin/bash
# list and plan. The planner itself is tested with the core.
# shellcheck source=tests/tool/support.sh
source "$(dirname "$0")/support.sh"

every_cpu_lists_and_plans_its_defaults_and_all_that_it_lists() {
    local cpus defaults metrics
    quietly list
    mapfile -t cpus < <(sed '1,2d; /^$/,$d; s/ .*//' out)
    for cpu in or1k mor1kx mips74k feroceon ps2-ee cortex-m55 cv32e40p; do has out "^$cpu "; done
    for cpu in "${cpus[@]}"; do
        quietly list "$cpu"
        defaults=$(sed -n 's/^Default events: //p' out)
        metrics=$(sed '1,/^metric /d; s/ .*//' out | paste -sd,)
        quietly plan "$cpu" "$defaults"
        quietly plan --format json "$cpu" "all,$metrics"
        holds '.unavailable == [] and all(.passes[]; map(.counter) | length == (unique | length))'
    done
}

a_list_has_codes_meanings_and_caveats() {
    quietly list CV32E40P
    has out '^LD +loads +0x20 +2-17 +Loads$'
    has out '^APU_WB .*\(doubtful: always 0 unless'
    has out '^cpi +CYCLES / INSTRUCTIONS +lower'
    has out '^ipc +INSTRUCTIONS / CYCLES +higher'
    lacks out l1d-miss-rate
}

# On the 74K, data cache misses are event 24 of the odd counters.
a_plan_gives_the_cpus_own_name_and_code() {
    quietly plan --format json mips74k l1d-misses
    holds '.passes == [[{event: "DCACHE_MISSES", counter: 1, code: 24, name: "l1d-misses"}]]'
    quietly plan --format json ps2-ee loads,branches,l1i-misses,stores
    holds '.passes | length == 3'
}

what_a_cpu_lacks_is_told_and_the_rest_planned() {
    quietly plan cv32e40p cycles,l1d-misses
    has out '^l1d-misses is unavailable: '
    gives 2 plan cv32e40p l1d-misses
}

narrow_counters_need_polling_and_wide_ones_do_not() {
    quietly plan --format json --clock 1073741824 mips74k cycles
    holds '.poll_cycles == 2147483648 and .poll_seconds == 2'
    quietly plan --format json cv32e40p cycles
    holds '.poll_cycles == null'
}

perfs_and_cmsiss_names_work_wherever_the_event_is() {
    local cpu name event
    while read -r cpu name event; do
        quietly plan --format json "$cpu" "$name"
        holds ".passes[0][0].event == \"$event\""
    done <<'END'
cv32e40p cpu-cycles CYCLES
cv32e40p ARM_PMU_LD_RETIRED LD
cortex-m0 ARM_PMU_CPU_CYCLES CPU_CYCLES
cortex-m55 cache-misses L1D_CACHE_REFILL
cortex-m55 branch-instructions BR_RETIRED
cortex-m55 stalled-cycles-backend:D STALL_BACKEND
cortex-m55 ARM_PMU_MVE_STALL MVE_STALL
cortex-m55 ARMCM55_PMU_ECC_ERR M55_ECC_ERR
cortex-a LLC-load-misses LL_CACHE_MISS_RD
mips74k L1-dcache-load-misses DCACHE_MISSES
mips74k INST_RETIRED INSTRUCTIONS
mips24k dTLB-loads DTLB_ACCESSES
linux cache-misses cache-misses
linux ARM_PMU_BR_RETIRED branches
END
    quietly plan cv32e40p cycles,cache-misses
    has out '^l1d-misses is unavailable'
    quietly diff --limit cpu-cycles=0 --limit ARM_PMU_INST_RETIRED.total=0 --limit LD=0 "$sample" "$sample"
}

# A software event's code is 0x20000000 and its number in perf_event.h.
plan_takes_the_names_that_a_start_on_linux_takes() {
    quietly plan --format json linux cs,faults,migrations,cpu-cycles,idle-cycles-frontend,r1c0000001c2
    holds '[.passes[][] | {(.name): (.code - 536870912)}] | add |
        length == 6 and [.faults, .cs, .migrations] == [2, 3, 4]'
}

a_hint_never_names_another_quantity() {
    for name in l3-misses l1-misses l1d-hits dcache-miss-cycle icache-stalls ref-cycles page-faults cpu; do
        gives 2 plan cv32e40p $name
        lacks err 'did you mean'
    done
    { heading && echo event,e=1,name=l1i-misses && echo event,e=2,name=branch-misses; } | forge >log
    for name in l1d-misses cache-misses branches; do
        gives 2 report --event $name log
        has err 'it has cycles, l1i-misses, branch-misses'
    done
}

a_cortex_a_takes_its_own_names_and_the_m_profiles() {
    quietly plan cortex-a stall-slot,STALL_SLOT_FRONTEND,stall-op-backend,l1d-cache-lmiss-rd
    for code in 0x3f 0x3e 0x3d 0x39; do has out "$code"; done
    lacks out doubtful
    quietly plan cortex-a L1D_CACHE_MISS_RD
    has out doubtful
    quietly list cortex-a
    has out 'L1D_CACHE_LMISS_RD'
    lacks out 'STALL_OP'
}

riscv_cores_have_their_tables() {
    quietly list
    for cpu in sifive ibex cva6 cva6-v4 esp32-c3 esp32-c6; do has out "^$cpu "; done
    quietly plan --format json esp32-c3 cycles,loads
    holds '.passes | length == 2'
    quietly plan --format json cva6-v4 all
    holds '.passes | length == 1'
}

a_mistyped_name_gets_a_suggestion() {
    gives 2 plan mips74k cycles,dcache_mises
    has err "unknown event 'dcache_mises': did you mean 'DCACHE_MISSES'"
    gives 2 plan mips74k l1d-miss-rtae
    has err "did you mean 'l1d-miss-rate'"
    gives 2 plan mips74k zzzzzz
    lacks err 'did you mean'
    gives 2 list ferocon
    has err "did you mean 'feroceon'"
}

run_all
