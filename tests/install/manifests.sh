#!/usr/bin/env bash
# What the manifests name is enough to measure with. Neither PlatformIO nor Zephyr is run.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

manifest() {
    jq -r "$1" "$root/library.json"
}

echo "library.json has the library's version"
grep -qF "CYCLET_VERSION \"$(manifest .version)\"" "$root/include/cyclet/cyclet.h"

echo "the files that it exports, built with its flags, measure on a Cortex-M"
mkdir package
manifest '.export.include[]' | tar -C "$root" -c --ignore-failed-read -T - | tar -C package -x
mapfile -t flags < <(manifest '"-I" + .build.includeDir, .build.flags[]')
sources=()
for pattern in $(manifest '.build.srcFilter[] | capture("^[+]<(?<glob>.*)>").glob'); do
    mapfile -t -O ${#sources[@]} sources < <(compgen -G "package/$pattern")
done
reports "$counted" on_board qemu-m3 -O0 "${flags[@]/#-I/-Ipackage/}" consumer/measure.c \
    "${sources[@]}"

echo "the Zephyr module, under stand-ins for Zephyr's commands, measures on a RISC-V of two cores"
quietly cmake -S "$here/zephyr" -B module "${cross[@]}" -DCMAKE_C_FLAGS="${rv32[*]}" \
    -DCMAKE_C_COMPILER=riscv64-unknown-elf-gcc -DMODULE="$root" -DSOURCE="$work/consumer/measure.c" \
    -DCONFIG_{CYCLET,RISCV,SMP}=y -DCONFIG_MP_MAX_NUM_CPUS=2
quietly cmake --build module
reports "$exact" on_board qemu-rv32 module/libmeasure.a module/cyclet/libcyclet.a module/libmeasure.a
grep -q cyclet_start_with_cores2 module/libmeasure.a
