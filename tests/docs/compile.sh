#!/bin/bash
# compile.sh [PAGE...]: compiles every C and C++ block of the pages, or of the README and all under
# docs/, and runs those that are whole programs. blocks.awk tells the kinds apart.
# shellcheck disable=SC1090,SC1091,SC2034,SC2154 # reads the boards' descriptions
set -euo pipefail
shopt -s globstar
here=$(dirname "$(realpath "$0")")
root=$(realpath "$here/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
warnings=(-Wall -Wextra -Werror)

# board_for PAGE KIND
board_for() {
    case $1:$2 in
    */cpus/cortex-a.md:*) echo qemu-a53 ;;
    */cpus/cortex-m.md:*) echo model-m55 ;;
    */cpus/feroceon.md:*) echo model-feroceon ;;
    */cpus/linux.md:*) echo linux ;;
    */cpus/mips.md:*) echo model-74k ;;
    */cpus/or1k.md:*) echo mor1kx ;;
    */cpus/ps2-ee.md:*) echo model-ee ;;
    */cpus/riscv.md:*) echo cv32e40p ;;
    */cpus/*) echo "$1: name this CPU's board in $0" >&2 && return 1 ;;
    */models.md:* | *:fragment | *:settings) echo model-m55 ;;
    *) echo qemu-rv32 ;;
    esac
}

# Sets cc to the board's compiler and flags, and port to its port.
load_board() {
    local gcc build=$work hosted='' flags=() gcc_flags=() user_flags=()
    source "$root/boards/lib/build.sh"
    source "$root/boards/$1/board.sh"
    cc=("$gcc" "${flags[@]}" "${gcc_flags[@]}" "${warnings[@]}" -I"$root/include"
        -I"$root/ports/$port" -I"$root/boards/lib/include" -I"$here")
    [[ ! $hosted ]] || return 0
    find_libc
    cc+=(-isystem "$libc_headers" -nostdinc -isystem "$("$gcc" -print-file-name=include)"
        -idirafter "$root/boards/lib/libc/gcc")
}

# check_KIND BOARD FILE
check_program() {
    "$root/boards/run" "$1" "${warnings[@]}" "$2" >/dev/null
}

check_fragment() (
    load_board "$1"
    "${cc[@]}" -Wno-unused-{variable,function,const-variable} -I"$root/rtos" -I"$root/tests/rtos" \
        -DCONFIG_CYCLET -I"$work" -c "$2" -o "$2.o"
)

check_settings() (
    local setting=CYCLET_CONFIG_FILE
    load_board "$1"
    ! grep -q CYCLET_RISCV_CORE_TABLE "$2" || setting=CYCLET_RISCV_CORE
    "${cc[@]}" "-D$setting=\"$2\"" -fsyntax-only "$root/ports/$port/cpus.c" "$here/locked.c"
)

(($#)) || set -- "$root/README.md" "$root"/docs/**/*.md
{
    (cd "$root/include" && printf '#include <%s>\n' cyclet/*.h)
    printf '#if __has_include(<model.h>)\n#include <model.h>\n#endif\n'
} >"$work/everything.h"

status=0 pages=0 blocks=0
for page; do
    awk -v to="$work/$((++pages))-" -f "$here/blocks.awk" "$page" >"$work/blocks" || status=1
    while read -r kind file; do
        ((++blocks))
        board=$(board_for "$page" "$kind")
        "check_$kind" "$board" "$file" </dev/null && continue
        line=${file##*-}
        echo "$page:${line%.*}: this $kind fails on $board" >&2
        status=1
    done <"$work/blocks"
done
echo "$blocks blocks in $pages pages"
((blocks > 0 && status == 0))
