# The tool's test support, and ways to run this folder's programs.
# shellcheck shell=bash disable=SC2034 # the scripts use these

sampling=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=tests/tool/support.sh
source "$sampling/../tool/support.sh"

# run BOARD ARGUMENT...: leaves the program in `elf` and its console in `log`.
run() {
    "$root/boards/run" --elf elf "$1" -Wall -Wextra -Werror -I"$sampling/../support" "${@:2}" >log ||
        fail "the program failed on $1: $(tail -n 5 log)"
}

# sampled BOARD ARGUMENT...: the same, with the board's wiring.
sampled() {
    local wiring
    case $1 in
    qemu-a15 | qemu-a53) wiring=("$sampling/wiring_cortex_a.c") ;;
    qemu-m3 | model-m55) wiring=("$sampling/wiring_cortex_m.c") ;;
    model-74k) wiring=("$sampling/wiring_mips.c" "-Wl,--wrap=board_exception") ;;
    *) wiring=("$sampling/wiring_riscv.c") ;;
    esac
    run "$@" "${wiring[@]}" "$sampling/../support/check.c"
}

line_of() { grep -n -m 1 -F -- "$2" "$sampling/$1" | cut -d : -f 1; }
