#!/usr/bin/env bash
# add_subdirectory, and how the port is chosen.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

way=(-DWAY=subdirectory -DFROM="$root")
arm=("${way[@]}" "${cross[@]}" -DCMAKE_C_COMPILER=arm-none-eabi-gcc)

echo "on the host it takes only a C compiler, and leaves the project's choices alone"
consume host "${way[@]}" -DCYCLET_SETTINGS=CYCLET_MAX_DEPTH=8
reports "$counted" host/static
reports "$counted" host/shared
grep -qx 'CMAKE_BUILD_TYPE:STRING=' host/CMakeCache.txt
! grep -E 'PKG_CONFIG|CXX_COMPILER|^CPACK' host/CMakeCache.txt || fail "it looked for more"
! grep -r --include=flags.make -e -Werror host || fail "it brought its own warnings"

echo "CYCLET_SETTINGS reach the library and the application"
[[ $(nm -Du host/shared) == *cyclet_start_with_depth8* ]]

echo "for a Cortex-M the port follows from the project's compile options"
consume m3 "${arm[@]}" '-DCPU_FLAGS=-mcpu=cortex-m3;-mthumb;-ffreestanding'
reports "$counted" on_board qemu-m3 m3/libmeasure.a m3/cyclet/libcyclet.a

# chooses PORT CMAKE-ARGUMENT...
chooses() {
    quietly cmake -S consumer -B arm "${arm[@]}" "${@:2}"
    grep -q "the port is $1\$" log || fail "${*:2} did not choose $1"
}

echo "it follows a change of flags, and CYCLET_PORT overrides it with a name or a folder"
chooses cortex-a -DCMAKE_C_FLAGS=-mcpu=cortex-a9
chooses cortex-m -DCMAKE_C_FLAGS=-mcpu=cortex-m0
chooses feroceon -DCYCLET_PORT=feroceon
cp -r "$root/examples/port" consumer/mine
chooses mine -DCYCLET_PORT=mine

echo "an unknown port, or a target that suggests none, is refused with the list"
refused "no port 'z80'" cmake -S consumer -B arm -DCYCLET_PORT=z80
refused feroceon cmake -S consumer -B arm -DCYCLET_PORT= -DCMAKE_C_FLAGS=-march=armv5te
