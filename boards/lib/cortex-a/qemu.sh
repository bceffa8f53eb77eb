# QEMU's virt machine for Cortex-A. Each board sets system and cpu.
# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these

source "$root/boards/lib/qemu.sh"

port=cortex-a
packages+=(qemu-system-arm)
flags+=("-mcpu=$cpu")
sources+=(lib/semihosting.c)
[[ ${CYCLET_BOARD_BARE:-0} != 0 ]] || sources+=(lib/cortex-a/tick.c)
# QEMU puts its device tree at the start of RAM, 0x40000000.
memory_map 0x40200000 14M 0x41000000 48M

board_run() {
    run_qemu "$system" -M virt -cpu "$cpu" -kernel "$1"
}
