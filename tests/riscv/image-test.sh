#!/usr/bin/env bash
# What an image holds, and what it leaves out.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
root=$here/../..
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# build NAME FILE...: leaves the image's bytes, symbols and instructions in $work.
build() {
    "$root/boards/run" --elf "$work/$1" cv32e40p -I"$root/tests/support" "${@:2}"
    riscv64-unknown-elf-strip -o "$work/$1.bytes" "$work/$1"
    riscv64-unknown-elf-nm "$work/$1" >"$work/$1.symbols"
    riscv64-unknown-elf-objdump -d -M no-aliases "$work/$1" >"$work/$1.code"
}

lacks() {
    if grep -aoE "$1" "$work/$2"; then
        exit 1
    fi
}

build list "$here/long.c" "$root/tests/support/check.c"
build constant "$here/by_constant.c"

echo "a build by constant links no event names, and a build by list does"
for name in COMP_INSTR l1d-misses l1d-miss-rate; do
    grep -aq $name "$work/list.bytes"
    lacks $name constant.bytes
done

echo "no meaning, heap, printf, float or 64-bit division reaches the target"
lacks 'Conditional branches' list.bytes
lacks ' (malloc|.*printf|__u?(div|mod)di3|__.*[sd]f[23])$' list.symbols

echo "a machine-mode build reads the machine counters and never their user views"
grep -q ',minstreth,' "$work/list.code"
lacks ',(cycle|instret|hpmcounter[0-9]+)h?,' list.code
