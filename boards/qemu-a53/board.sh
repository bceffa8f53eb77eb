# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
system=aarch64 cpu=cortex-a53
source "$root/boards/lib/cortex-a/qemu.sh"

about="Cortex-A53 at EL1 on QEMU's virt machine"
packages+=(gcc-aarch64-linux-gnu)
cxx_packages=(g++-aarch64-linux-gnu)
gcc=aarch64-linux-gnu-gcc
clang_target=aarch64-none-elf
# With the MMU off, the architecture forbids unaligned accesses. Outlined atomics need Linux.
flags+=(-mstrict-align -mno-outline-atomics "${not_linux[@]}")
sources+=(qemu-a53/start.S)
