# What QEMU's Cortex-M boards share. Each sets machine to the arguments that choose it.
# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these

source "$root/boards/lib/qemu.sh"

port=cortex-m
packages+=(gcc-arm-none-eabi qemu-system-arm)
gcc=arm-none-eabi-gcc
clang_target=arm-none-eabi
flags+=(-mthumb)
# SysTick is the only counter, and QEMU fixes its rate. A reading may be out by a step at each end,
# so it resolves one instruction once that takes two steps. Here it takes 2.048 at 16 MHz and 3.2 at 25.
time_shift=7
# Of two weak handlers the linker takes the first.
[[ ${CYCLET_BOARD_BARE:-0} != 0 ]] || sources+=(lib/cortex-m/tick.c)
sources+=(lib/cortex-m/vectors.S lib/cortex-m/reset.c lib/semihosting.c)

# QEMU warns if the Ethernet chip of an MPS board is left unplugged. This network leads nowhere.
idle_network=(-nic "user,restrict=on,ipv6=off")

board_run() {
    run_qemu arm "${machine[@]}" -kernel "$1"
}
