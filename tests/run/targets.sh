# Programs built as users build them: with a cross compiler and picolibc, and nothing of cyclet.
# shellcheck shell=bash disable=SC2034 # the scripts use these

# target NAME: sets gcc, flags, machine and, for a QEMU with no plugin, bare.
target() {
    local flash=0 ram=0x20000000 ram_size=1M flash_size=1M
    case $1 in
    m0) machine=microbit flags=(-mcpu=cortex-m0) flash_size=256K ram_size=16K ;;
    m3) machine=mps2-an385 flags=(-mcpu=cortex-m3) ;;
    m4f) machine=mps2-an386 flags=(-mcpu=cortex-m4 -mfloat-abi=hard) ;;
    m55) machine=mps3-an547 flags=(-mcpu=cortex-m55) flash_size=512K ram_size=512K ;;
    rv32) flags=(-march=rv32imac -mabi=ilp32) bare=(qemu-system-riscv32 -bios none) ;;
    rv64) flags=(-march=rv64imac -mabi=lp64) bare=(qemu-system-riscv64 -bios none) ;;
    a64) flags=(-static -fno-pie -mstrict-align) bare=(qemu-system-aarch64 -cpu max) ;;
    esac
    case $1 in
    m*) gcc=arm-none-eabi-gcc bare=(qemu-system-arm) ;;
    rv*)
        gcc=riscv64-unknown-elf-gcc machine=virt flash=0x80000000 ram=0x80200000
        flags+=(-mcmodel=medany -misa-spec=2.2)
        ;;
    a64)
        gcc=aarch64-linux-gnu-gcc machine=virt flash=0x40200000 ram=0x40400000
        flags+=("-Wl,--build-id=none,--no-warn-rwx-segments")
        ;;
    esac
    flags+=("-Wl,--defsym=__flash=$flash,--defsym=__flash_size=$flash_size"
        "-Wl,--defsym=__ram=$ram,--defsym=__ram_size=$ram_size,--defsym=__stack_size=8K")
    bare+=(-machine "$machine" -nodefaults -display none -semihosting-config "enable=on,arg=firmware")
}

# build TARGET FLAG-OR-FILE...: makes program.elf.
build() {
    target "$1"
    "$gcc" "${flags[@]}" --specs=picolibc.specs --oslib=semihost --crt0=hosted -O2 -g \
        -Wall -Wextra -Werror "${@:2}" -o program.elf
}
