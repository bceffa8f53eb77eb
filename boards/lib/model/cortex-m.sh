# What the Cortex-M model boards share. Exception frames have no floating-point part.
# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these

source "$root/boards/lib/model/family.sh"

port=cortex-m
packages+=(gcc-arm-none-eabi)
gcc=arm-none-eabi-gcc
clang_target=arm-none-eabi
flags+=(-mthumb -mfloat-abi=soft)
# Of two weak handlers the linker takes the first.
[[ ${CYCLET_BOARD_BARE:-0} != 0 ]] || sources+=(lib/cortex-m/tick.c)
sources+=(lib/cortex-m/vectors.S lib/cortex-m/reset.c)
memory_map 0 16M 0x20000000 48M
