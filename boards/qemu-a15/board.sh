# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
system=arm cpu=cortex-a15
source "$root/boards/cortex-a/qemu.sh"

about="Cortex-A15 in supervisor mode on QEMU's virt machine"
packages+=(gcc-arm-none-eabi)
gcc=arm-none-eabi-gcc
clang_target=arm-none-eabi
# With the MMU off, the architecture forbids unaligned accesses.
flags+=(-marm -mfloat-abi=hard -mno-unaligned-access)
sources+=(qemu-a15/start.S)
