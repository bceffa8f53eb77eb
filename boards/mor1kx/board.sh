# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
source "$root/boards/lib/rtl/family.sh"

about="mor1kx 5.2 (OpenRISC) with 8 counters and two 8 KiB caches, under Verilator"
port=or1k
packages+=(gcc-or1k-elf)
gcc=or1k-elf-gcc
flags+=(-DCYCLET_OR1K_MOR1KX "-I$root/boards/mor1kx/include")
sources+=(mor1kx/start.S mor1kx/poll.c)
