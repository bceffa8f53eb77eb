# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
source "$root/boards/lib/cortex-m/qemu.sh"

about="Cortex-M55 with floating point and MVE on QEMU's mps3-an547"
flags+=(-mcpu=cortex-m55 -mfloat-abi=hard)
machine=(-M mps3-an547 "${idle_network[@]}")
time_shift=6 # 2.048 steps of SysTick, at 32 MHz
memory_map 0 512K 0x21000000 4M
