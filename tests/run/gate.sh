#!/bin/bash
# The commands of docs/ci.md, as they stand there.
# shellcheck source=tests/run/support.sh disable=SC2016 # jq has its own variables
source "$(dirname "$0")/support.sh"
unset MAKEFLAGS

# Copies the example's sources into a folder.
example() { mkdir -p "$1" && cp "$root"/examples/ci-gate/{Makefile,*.c} "$1"; }

on_path() { mkdir bin && ln -s "$programs/tool-cyclet" bin/cyclet && PATH=$PWD/bin:$PATH; }

five_commands_profile_a_library_and_fail_a_rise_of_one_percent() {
    local commands status=0
    mapfile -t commands < <(sed -n '/^## Try it/,/^```$/p' "$root/docs/ci.md" | sed '1,/^```sh/d; $d')
    ((${#commands[@]} <= 5))
    on_path
    example .
    for command in "${commands[@]::4}"; do sh -c "$command"; done >out
    has out 'stbir__resample_horizontal_downsample +stb_image_resize.h:[0-9]+'
    sh -c "${commands[4]}" >out || status=$?
    ((status == 1))
    has out 'main .*FAIL'
    gives 0 diff --format json old.log new.log
    holds '.changes[] | select(.path[-1] == "main") | .change > 0.009 and .change < 0.011'

    example 'built, again'
    make -s -C 'built, again' firmware.elf
    cp 'built, again/firmware.elf' slower.elf
    sh -c "${commands[3]} && ${commands[4]}" >out
    gives 0 diff --strict --limit instructions.total=0 --limit-fall instructions.total=0 old.log new.log
}

the_job_passes_a_harmless_change_and_fails_a_slower_one() {
    local steps status=0
    mapfile -t steps < <(sed -n '1,/path: base/d; s/^      - run: //p' "$root/docs/ci.md")
    export GITHUB_STEP_SUMMARY=$PWD/summary
    on_path
    example .
    example base
    sed -i 's/capture/take_picture/' firmware.c
    for step in "${steps[@]}"; do sh -ec "$step"; done
    has summary 'within the limits'
    sed -i 's/QUALITY 75/QUALITY 90/' firmware.c
    for step in "${steps[@]}"; do sh -ec "$step" || status=$?; done
    ((status == 1))
    has summary 'main .*FAIL'
}

run_all
