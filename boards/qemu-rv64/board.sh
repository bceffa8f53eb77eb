# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
xlen=64
flags=(-mabi=lp64)
source "$root/boards/lib/riscv/qemu.sh"
