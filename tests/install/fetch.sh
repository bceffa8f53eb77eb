#!/usr/bin/env bash
# FetchContent from a git URL.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

git init -q -b main origin
cp -r "$root"/{CMakeLists.txt,cmake,include,ports,rtos,src} origin
git -C origin add .
git -C origin -c user.name=test -c user.email=test@invalid -c commit.gpgsign=false commit -qm All
way=(-DWAY=fetch -DFROM="file://$work/origin")

echo "it works on the host"
consume host "${way[@]}"
reports "$counted" host/static

echo "with a RISC-V toolchain, 100 instructions read 100"
consume rv32 "${way[@]}" "${cross[@]}" -DCMAKE_C_COMPILER=riscv64-unknown-elf-gcc \
    -DCMAKE_C_FLAGS="${rv32[*]}"
reports "$exact" on_board qemu-rv32 rv32/libmeasure.a rv32/_deps/cyclet-build/libcyclet.a
