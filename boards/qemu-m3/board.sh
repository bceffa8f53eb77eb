# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
source "$root/boards/lib/cortex-m/qemu.sh"

about="Cortex-M3 on QEMU's mps2-an385"
flags+=(-mcpu=cortex-m3)
machine=(-M mps2-an385 "${idle_network[@]}")
memory_map 0 4M 0x21000000 16M
