# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
source "$root/boards/lib/cortex-m/qemu.sh"

about="Cortex-M0 on QEMU's microbit, with more memory than the real one"
flags+=(-mcpu=cortex-m0)
machine=(-M microbit -global nrf51-soc.flash-size=0x400000 -global nrf51-soc.sram-size=0x1000000)
memory_map 0 4M 0x20000000 16M
