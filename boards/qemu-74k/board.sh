# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
source "$root/boards/lib/qemu.sh"

about="MIPS 74Kf without event counters on QEMU's malta; -EB for big-endian"
port=mips
packages+=(gcc-mipsel-linux-gnu libgcc-12-dev-mips-cross qemu-system-mips)
cxx_packages=(g++-mipsel-linux-gnu)
gcc=mipsel-linux-gnu-gcc
clang_target=mipsel-linux-gnu
# Debian's libgcc follows the calling convention of shared code, so -mno-abicalls cannot link with
# it cleanly. With these flags, calls and addresses are absolute all the same.
flags+=(-fno-pic "${not_linux[@]}")
gcc_flags+=(-march=74kf -mno-dsp -mplt)
clang_flags+=(-march=mips32r2)
# At addresses from 2^31, lld 14 writes a wrong jump into its stubs for calls to libgcc.
clang_linker=bfd
sources+=(qemu-74k/start.S qemu-74k/console.c lib/mips/exception.S lib/mips/timer.c)
# timer.c refers to cyclet_poll weakly, which alone would not bring it out of the archive.
[[ ${CYCLET_BOARD_BARE:-0} != 0 ]] || link+=("-Wl,-u,cyclet_poll")
memory_map 0x80100000 15M 0x81000000 48M

system=mipsel
if [[ " ${user_flags[*]} " == *" -EB "* ]]; then
    system=mips
    libs=(-L/usr/lib/gcc-cross/mips-linux-gnu/12 -lgcc)
fi

# console.c opens QEMU's standard output afresh, which is harmless only if that is a pipe.
board_run() {
    run_qemu "$system" -M malta -cpu 74Kf -kernel "$1" | cat
}
