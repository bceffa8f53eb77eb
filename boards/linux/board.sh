# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
about="This machine, through perf_event"
evidence="this machine"
port=linux
hosted=1
packages+=(gcc libc6-dev)
cxx_packages=(g++)
gcc=gcc
clang_target=$HOSTTYPE-linux-gnu
flags+=(-pthread)
sources+=(linux/console.c)
libs=(-ldl -lm)
[[ ! ${uses_cxx-} ]] || libs+=(-lstdc++)

board_run() {
    "$1" "${board_args[@]}"
}
