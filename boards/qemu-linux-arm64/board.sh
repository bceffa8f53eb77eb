# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
source "$root/boards/lib/qemu.sh"

about="Debian's arm64 kernel on a Cortex-A53, with a working PMU"
port=linux
hosted=1
packages+=(qemu-system-arm gcc-aarch64-linux-gnu libc6-dev-arm64-cross cpio
    debian-installer-12-netboot-arm64)
cxx_packages=(g++-aarch64-linux-gnu)
gcc=aarch64-linux-gnu-gcc
clang_target=aarch64-linux-gnu
flags+=(-pthread)
sources=(linux/console.c)
libs=(-ldl -lm)
[[ ! ${uses_cxx-} ]] || libs+=(-lstdc++)

kernel=/usr/lib/debian-installer/images/12/arm64/text/debian-installer/arm64/linux

# The root file system is the program, its libraries and init.
board_prepare() {
    local library
    mkdir -p "$work"/root/{dev,lib,proc,sys,tmp}
    "$gcc" -O2 -I "$root/boards/lib/include" -I "$root/boards/lib" -o "$work/root/init" \
        "$root/boards/qemu-linux-arm64/init.c" "$root/boards/lib/semihosting.c"
    for library in ld-linux-aarch64.so.1 libc.so.6 libm.so.6 libgcc_s.so.1 \
        ${uses_cxx:+libstdc++.so.6}; do
        cp "$("$gcc" -print-file-name="$library")" "$work/root/lib"
    done
}

# The kernel hands init the settings that it does not know, as its environment. A panic waits for
# the timeout, since a restart would end QEMU with status 0.
board_run() {
    local settings="quiet nokaslr norandmaps cryptomgr.notests"
    [[ ! ${CYCLET_EVENTS-} ]] || settings+=" CYCLET_EVENTS=\"$CYCLET_EVENTS\""
    cp "$1" "$work/root/program"
    (cd "$work/root" && find . | sort | cpio --quiet -o -H newc -R 0:0) >"$work/initrd"
    run_qemu aarch64 -M virt,dtb-randomness=off -cpu cortex-a53 -m 512 -rtc base=2024-01-01,clock=vm \
        -kernel "$kernel" -initrd "$work/initrd" -append "$settings"
}
