# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
source "$root/boards/lib/model/mips.sh"

about="MIPS 74K with four counters; -EB for big-endian"
chip=74k
port=mips
packages+=(libgcc-12-dev-mips-cross)
clang_target=mipsel-linux-gnu
clang_linker=bfd
# qemu-74k/board.sh gives the reasons for -mplt and for this linker.
gcc_flags+=(-march=74kf -mno-dsp -mplt)
clang_flags+=(-march=mips32r2)

if [[ " ${user_flags[*]} " == *" -EB "* ]]; then
    libs=(-L/usr/lib/gcc-cross/mips-linux-gnu/12 -lgcc)
fi
