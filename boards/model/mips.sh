# What the MIPS model boards share.
# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these

source "$root/boards/model/family.sh"

packages+=(gcc-mipsel-linux-gnu)
cxx_packages=(g++-mipsel-linux-gnu)
gcc=mipsel-linux-gnu-gcc
flags+=(-fno-pic "${not_linux[@]}")
sources+=(model/mips_start.S mips/exception.S mips/timer.c)
# The vectors are at the start of kseg0.
memory_map 0x80000000 16M 0x81000000 48M
