#!/usr/bin/env bash
# The generated cyclet.c and cyclet.h.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

strict=(-std=c11 -Wall -Wextra -Wconversion -Werror)

# compiles PORT COMPILER FLAG...
compiles() {
    echo "the $1 port's drop-in compiles with no include path and no warning"
    "$root/scripts/amalgamate" "$1" "$1"
    "${@:2}" "${strict[@]}" -fsyntax-only "$1/cyclet.c"
}

compiles linux gcc
compiles riscv riscv64-unknown-elf-gcc "${rv32[@]}" -DCYCLET_CORES=2
compiles cortex-m arm-none-eabi-gcc -ffreestanding -mcpu=cortex-m55
compiles cortex-a arm-none-eabi-gcc -ffreestanding -mcpu=cortex-a15
compiles feroceon arm-none-eabi-gcc -ffreestanding -march=armv5te
compiles or1k or1k-elf-gcc -ffreestanding
compiles mips mipsel-linux-gnu-gcc -ffreestanding -fno-pic -march=74kf
compiles ee mipsel-linux-gnu-gcc -ffreestanding -march=r5900 -msoft-float -mno-abicalls -fno-pic

echo "on a RISC-V board, 100 instructions read 100"
reports "$exact" on_board qemu-rv32 -DDROP_IN -Iriscv consumer/measure.c riscv/cyclet.c

echo "the header is standard C to a compiler without GNU extensions, and is also C++"
echo '#include "cyclet.h"' | cat - "$here/plain.c" | grep -v '<cyclet/' >plain.c
tcc -Wall -Werror -Icortex-m -c plain.c
gcc -U__GNUC__ -ffreestanding -Icortex-m -E plain.c >plain.i
! grep -E '__(asm|builtin|extension)|cleanup' plain.i || fail "an extension is left"
g++ -std=c++11 -Wall -Wextra -Werror -Ilinux -fsyntax-only -x c++ plain.c

echo "an unknown port is refused with the list"
refused "one of: .*riscv" "$root/scripts/amalgamate" z80 none
