#!/bin/bash
# integers-only.sh PORT COMPILER FLAG...: what a mark can run names no floating-point or vector
# register, and calls nothing that might.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
port=ports/$1
status=0
tools=arm-none-eabi
[[ $* != *aarch64* ]] || tools=aarch64-linux-gnu

# complain WHAT: fails the test if there is any input.
complain() {
    ! sed "s|^|$1: |" | grep .
}

mapfile -t sources < <(grep -l '^CYCLET_NO_FLOATS_BEGIN' src/*/*.c "$port"/*.c)
mapfile -t reached < <(grep -lE '^CYCLET_ENTRY\(|\.(made|ended|began) =' src/*/*.c)
for source in src/{base,tree,gate}/*.c "${reached[@]}"; do
    [[ " ${sources[*]} " == *" $source "* ]] || echo "$source"
done | complain "a mark runs it, yet it may use floats" || status=1

# outside OBJECT...: what these need that none of the sources defines.
outside() {
    "$tools-nm" --undefined-only "$@" | awk 'NF == 2 { print $2 }' | sort -u |
        comm -23 - <("$tools-nm" --defined-only "$work"/*.o | awk 'NF == 3 { print $3 }' | sort -u)
}

for level in -O0 -Os -O3; do
    rm -f "$work"/*.o
    for source in "${sources[@]}"; do
        "${@:2}" "$level" -std=c11 -Iinclude "-I$port" -Iboards/lib/libc -c "$source" \
            -o "$work/${source//\//-}.o"
    done
    # The other files also hold what only a start or a report runs.
    {
        outside "$work"/*.o | sed '/^cyclet_/d'
        outside "$work"/src-{base-,tree-,gate-,tasks-handler,tasks-account}*.o
    } | sed -E '/^(__aeabi_(u?idiv(mod)?|l[la]s[lr]|lmul|unwind_cpp_pr.)|cyclet_plan)$/d' |
        complain "$level calls" || status=1

    rm "$work/src-gate-call_out.c.o" # it saves them
    "$tools-objdump" -d --no-show-raw-insn "$work"/*.o >"$work/listing"
    grep -q cyclet_gate_begin "$work/listing"
    awk -F '\t' '/>:$/ { name = $0 }
        $2 ~ /^v/ || $3 ~ /(^|[ {])([qdshb][0-9]+(,|$)|[vz][0-9]+\.)/ { print name, $2, $3 }' \
        "$work/listing" | complain "$level uses" || status=1
done
exit "$status"
