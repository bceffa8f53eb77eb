#!/bin/bash
# What boards/run compiles again after a change. A library of three files stands in for the real one.
set -euo pipefail

root=$(dirname "$(readlink -f "$0")")/../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/a folder/"{src/part,ports/riscv,mine} && cd "$work/a folder"
cp -r "$root"/{boards,scripts} .
export CYCLET_BUILD=$PWD/build
unset CYCLET_LIBRARY_FLAGS

printf '%s\n' '#ifdef CONFIG' '#include CONFIG' '#endif' \
    '#ifndef CORE' '#define CORE 1' '#endif' >src/part/shared.h
echo 'int first(void) { return 0; }' >src/part/first.c
printf '%s\n' '#include "shared.h"' 'int second(void) { return CORE; }' >src/part/second.c
printf '%s\n' '#ifndef PORT' '#define PORT 0' '#endif' 'int port(void) { return PORT; }' >ports/riscv/port.c
echo 'int second(void), port(void); int main(void) { return second() + port(); }' >main.c

# expect SENTENCE STATUS COMPILED FLAG...: COMPILED is how many files were not in the cache.
expect() {
    local status=0 compiled
    ccache -d build/ccache --zero-stats >/dev/null
    boards/run qemu-rv32 "${@:4}" main.c 2>err || status=$?
    compiled=$(ccache -d build/ccache --print-stats | awk '$1 == "cache_miss" { print $2 }')
    if [[ $status != "$2" || $compiled != "$3" ]]; then
        echo "FAILED: $1 (status $status, $compiled compiled)"
        cat err
        exit 1
    fi
    echo "ok: $1"
}

boards/run qemu-rv32 main.c || true
expect "a second run compiles nothing" 1 0
expect "a macro or a path that nothing reads compiles nothing" 1 0 -DOTHER=1 -I mine
expect "a macro compiles the one file of the core that uses it" 2 1 -DCORE=2
expect "a macro compiles the one file of the port that uses it" 11 1 -DPORT=10
echo '#define CORE 3' >mine/config.h
expect "a configuration file counts" 3 1 -I mine '-DCONFIG=<config.h>'
echo '#define CORE 4' >mine/config.h
expect "so does a change in it" 4 1 -I mine '-DCONFIG=<config.h>'
CYCLET_LIBRARY_FLAGS='-DCORE=5 -Dmain=other' expect "the library's flags reach only it" 5 1
sed -i 's/CORE 1/CORE 6/' src/part/shared.h
expect "a changed header compiles the files that include it" 6 1
cp -r ports/riscv mine
CYCLET_PORT_DIR=mine/riscv expect "a port of the user's counts" 26 1 -DPORT=20
echo 'int unused;' >>main.c
expect "a change in the program compiles only the program" 6 1
echo 'int broken = ;' >>src/part/first.c
expect "a library that does not compile is refused" 126 0
