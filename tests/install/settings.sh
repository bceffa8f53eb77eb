#!/usr/bin/env bash
# A library and an application that were built with different settings.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

cc=(arm-none-eabi-gcc -mcpu=cortex-m3 -ffreestanding -ffunction-sections -fdata-sections)
paths=(-I"$root/include" -I"$root/ports/cortex-m")
link=(-nostdlib "-Wl,--gc-sections,--entry=main" -o image)
lock=('-DCYCLET_LOCK()=0' '-DCYCLET_UNLOCK(key)=(void)(key)')
settings=(-DCYCLET_MAX_DEPTH=8 "${lock[@]}")

cat >main.c <<'END'
#include <cyclet/cyclet.h>
void marked(void);
int main(void) { marked(); return cyclet_start(0, 0, 0); }
END
cat >marked.c <<'END'
#include <cyclet/cyclet.h>
void marked(void) { CYCLET_BEGIN("a"); CYCLET_END("a"); }
END

# library NAME FLAG...: an archive that serves with and without LTO.
library() (
    mkdir "$1" && cd "$1"
    count=0
    for source in "$root"/src/*/*.c "$root"/ports/cortex-m/*.c; do
        "${cc[@]}" "${paths[@]}" -flto -ffat-lto-objects "${@:2}" -c "$source" -o "$((++count)).o"
    done
    arm-none-eabi-gcc-ar rcs "../$1.a" ./*.o
)
library default
library changed "${settings[@]}"

# links LIBRARY FLAG...
links() {
    "${cc[@]}" "${paths[@]}" "${link[@]}" "${@:2}" main.c marked.c "$1.a" -lgcc
}

for lto in -fno-lto -flto; do
    echo "with --gc-sections and $lto, equal settings link and each difference fails by name"
    links default $lto
    links changed $lto "${settings[@]}"
    refused 'undefined.*_with_depth8' links default $lto -DCYCLET_MAX_DEPTH=8
    refused 'undefined.*_with_cores2' links default $lto -DCYCLET_CORES=2
    refused 'undefined.*_with_own_lock' links default $lto "${lock[@]}"
    refused 'undefined.*cyclet_start' links changed $lto
    refused 'undefined.*_with_depth9' links changed $lto "${settings[@]/=8/=9}"
done

echo "a default that is spelt out is no difference, nor are CYCLET_ENABLED and CYCLET_ASSERTS"
links default -fno-lto -DCYCLET_MAX_DEPTH=64 -DCYCLET_CORES=1 -DCYCLET_ASSERTS=1
links default -fno-lto -DCYCLET_ENABLED=0

echo "one file that differs is caught, though it starts nothing"
"${cc[@]}" "${paths[@]}" -DCYCLET_MAX_DEPTH=8 -c marked.c
refused 'undefined.*_with_depth8' \
    "${cc[@]}" "${paths[@]}" "${link[@]}" -fno-lto main.c marked.o default.a -lgcc

echo "a library that has no asm site to calibrate refuses asm sites, and takes plain calls"
library pic -fPIC
refused 'undefined reference to .cyclet_' links pic -fno-lto
links pic -fno-lto -fPIC

echo "a setting in the names leaves the bytes of a call site as they are"
for depth in 64 8; do
    "${cc[@]}" "${paths[@]}" -O2 -DCYCLET_MAX_DEPTH=$depth -c marked.c
    arm-none-eabi-objcopy -O binary -j .text.marked marked.o $depth.bin
done
test -s 8.bin
cmp 8.bin 64.bin
