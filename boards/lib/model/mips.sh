# What the MIPS model boards share.
# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these

source "$root/boards/lib/model/family.sh"

packages+=(gcc-mipsel-linux-gnu)
cxx_packages=(g++-mipsel-linux-gnu)
gcc=mipsel-linux-gnu-gcc
flags+=(-fno-pic "${not_linux[@]}")
sources+=(lib/model/mips_start.S lib/mips/exception.S lib/mips/timer.c)
# The vectors are at the start of kseg0.
memory_map 0x80000000 16M 0x81000000 48M
