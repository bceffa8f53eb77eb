# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
xlen=32
flags=(-mabi=ilp32)
source "$root/boards/lib/riscv/qemu.sh"
