#!/bin/bash
# When boards/run compiles the library again. A library of three lines stands in for the real one.
set -euo pipefail

root=$(dirname "$(readlink -f "$0")")/../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/a folder/"{src,ports/riscv,mine} && cd "$work/a folder"
cp -r "$root"/{boards,scripts} .
export CYCLET_BUILD=$PWD/build
unset CYCLET_LIBRARY_FLAGS

printf '%s\n' '#pragma once' '#ifdef CONFIG' '#include CONFIG' '#endif' \
    '#ifndef CORE' '#define CORE 1' '#endif' >src/shared.h
printf '%s\n' '#include "shared.h"' 'int first(void) { return 0; }' >src/first.c
printf '%s\n' '#include "shared.h"' 'int second(void) { return CORE; }' >src/second.c
printf '%s\n' '#ifndef PORT' '#define PORT 0' '#endif' 'int port(void) { return PORT; }' >ports/riscv/port.c
echo 'int second(void), port(void); int main(void) { return second() + port(); }' >main.c

# expect SENTENCE STATUS LIBRARIES FLAG...: LIBRARIES is how many have been compiled by now.
expect() {
    local status=0 libraries
    boards/run qemu-rv32 "${@:4}" main.c 2>err || status=$?
    libraries=$(find build -name '*-second.c.o' | wc -l)
    if [[ $status != "$2" || $libraries != "$3" ]]; then
        echo "FAILED: $1 (status $status, $libraries libraries)"
        cat err
        exit 1
    fi
    echo "ok: $1"
}

expect "the first run compiles the library" 1 1
expect "a macro or a path that it does not read compiles nothing" 1 1 -DOTHER=1 -I mine
expect "a macro that only a later file of the core uses counts" 2 2 -DCORE=2
expect "a macro that only the port uses counts" 11 3 -DPORT=10
expect "another flag counts" 1 4 -Os
echo '#define CORE 3' >mine/config.h
expect "a configuration file counts" 3 5 -I mine '-DCONFIG=<config.h>'
echo '#define CORE 4' >mine/config.h
expect "so does a change in it" 4 6 -I mine '-DCONFIG=<config.h>'
expect "a forced header counts" 4 7 -include mine/config.h
CYCLET_LIBRARY_FLAGS='-DCORE=5 -Dmain=other' expect "the library's flags reach only it" 5 8
sed -i 's/CORE 1/CORE 6/' src/shared.h
expect "a changed header counts" 6 9
sed -i '1i #define CORE 7' src/second.c
expect "a change counts that a header's guard would hide" 7 10
cp -r ports/riscv mine
CYCLET_PORT_DIR=mine/riscv expect "a port of the user's counts" 7 11
CYCLET_PORT_DIR=mine/riscv expect "so does a macro that it uses" 27 12 -DPORT=20
echo 'int broken = ;' >>src/first.c
expect "a library that does not compile is refused" 126 13
expect "and is refused again" 126 13
