# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
system=arm cpu=cortex-a15
source "$root/boards/lib/cortex-a/qemu.sh"

about="Cortex-A15 in supervisor mode on QEMU's virt machine"
packages+=(gcc-arm-none-eabi)
gcc=arm-none-eabi-gcc
clang_target=arm-none-eabi
# With the MMU off, the architecture forbids unaligned accesses.
flags+=(-marm -mfloat-abi=hard -mno-unaligned-access)
# QEMU's Armv7 cores have no PMCEID. They count events 0x00, 0x08 and 0x11.
flags+=(-DCYCLET_CORTEX_A_PMCEID=0x20101)
sources+=(qemu-a15/start.S)
