# QEMU's virt machine, for the xlen that the board has set.
# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these

source "$root/boards/lib/riscv/family.sh"
source "$root/boards/lib/qemu.sh"

about="RV${xlen}IMAC in machine mode on QEMU's virt machine"
packages+=(qemu-system-misc)
clang_target=riscv$xlen-unknown-elf
flags+=("-march=rv${xlen}imac" -mcmodel=medany -DCYCLET_RISCV_QEMU)
sources+=(lib/semihosting.c)
memory_map 0x80000000 16M 0x81000000 48M

board_run() {
    run_qemu "riscv$xlen" -M virt -bios none -kernel "$1"
}
