# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
source "$root/boards/lib/cortex-m/qemu.sh"

about="Cortex-M4F, hard float, on QEMU's mps2-an386"
flags+=(-mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard)
machine=(-M mps2-an386 "${idle_network[@]}")
memory_map 0 4M 0x21000000 16M
