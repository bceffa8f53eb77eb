#!/bin/bash
# What the library dumps, beyond the plain case that board.sh tries everywhere.
# shellcheck source=tests/tool/support.sh
source "$(dirname "$0")/support.sh"

rotated_events_and_their_metrics_equal_the_librarys() {
    echo 'const char *events = "cycles,cpi,l1d-miss-rate,loads,stores,branches,l1i-misses,l2-misses";' >list.c
    board model-74k "$here/firmware.c" list.c >log
    agrees log false
    holds '.passes > 1 and any(.regions[]; .events.loads.samples < .calls)'
}

tasks_handlers_and_elapsed_time_equal_the_librarys() {
    echo '_Bool with_tasks = 1;' >tasks.c
    board qemu-rv32 "$here/firmware.c" tasks.c >log
    agrees log true
    quietly report --format json log
    holds '[.regions[] | [.context, .context_kind]] | unique ==
        [["interrupt", "handlers"], ["main", "main"], ["worker", "task"]]'
    quietly report log
    has out '^frame +24 +[0-9]+ +[0-9]+ +cycles$'
    has out '^uart +handler +12 +[0-9]+ +[0-9.]+% +instructions$'
}

a_program_without_tasks_links_none_of_their_code() {
    board qemu-rv32 "$here/ram.c"
    nm image >symbols
    has symbols ' cyclet_dump$'
    lacks symbols 'cyclet_(walk_slot_load|region_elapsed|task_switch)'
}

constants_a_moving_histogram_and_a_failed_start_are_dumped() {
    board qemu-rv32 "$here/awkward.c" >log
    quietly report --dump 1 --format json log
    holds '.events | keys_unsorted | .[:2] == ["instructions", "ticks"] and (.[2] | startswith("r10019"))'
    quietly report --dump 2 --format json log
    holds '[.histograms[0].bins[].calls] | add == 300'
    gives 2 report log
    has err "cyclet_start failed: unknown event 'cylces'"
}

gdb_saves_a_dump_from_ram() {
    CYCLET_BOARD_TIMEOUT=60 CYCLET_BOARD_ARGS="-S -gdb unix:$PWD/gdb,server=on,wait=off" \
        board qemu-rv32 "$here/ram.c" >console &
    until [[ -S gdb ]]; do
        kill -0 $! || fail "the board did not start"
        sleep 0.1
    done
    # The board may exit before GDB has seen it detach, so the files are the judge and not the status.
    gdb-multiarch -nx -batch image -ex "target remote $PWD/gdb" -ex 'break dumped' -ex continue \
        -ex 'dump binary value buffer.bin dump' \
        -ex "dump binary memory all.bin 0x80000000 0x80020000" \
        -ex "append binary memory all.bin dump dump+4096" \
        -ex "append binary memory all.bin \$sp-4096 \$sp" -ex detach \
        >gdb.log 2>&1 || true
    wait $!
    [[ ! -s console ]]
    (($(grep -ao @cyclet all.bin | wc -l) == $(grep -c --text @cyclet buffer.bin)))
    for image in buffer.bin all.bin; do
        quietly report --format json $image
        holds '[.regions[] | [.path, .events.instructions.total]] == [[["nops"], 25]]'
    done
}

the_planned_memory_is_enough_for_a_real_start() {
    local name cpu events bytes
    while read -r name cpu events; do
        quietly plan --regions 8 --format json "$cpu" "$events"
        bytes=$(jq .memory.bytes out)
        echo "#include <stddef.h>
            const char events[] = \"$events\"; const size_t size = $bytes;
            _Alignas(8) char memory[$bytes];" >sizes.c
        board "$name" "$here/deep.c" sizes.c || fail "$bytes bytes are too few for $events on $name"
    done <<'END'
qemu-rv64 qemu-riscv instructions
qemu-rv64 qemu-riscv all,cpi,l1d-miss-rate
model-74k mips74k cycles:D,all
END
}

run_all
