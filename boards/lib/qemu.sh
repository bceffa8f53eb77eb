# What the QEMU boards share.
# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these

evidence=emulator
sources+=(lib/trap.c)

# Under -icount an instruction takes 2^time_shift nanoseconds, so every run counts the same.
time_shift=0

# run_qemu SYSTEM ARGUMENT...
run_qemu() {
    "qemu-system-$1" -nodefaults -display none -icount "shift=$time_shift,sleep=off" \
        -semihosting-config enable=on,target=native,userspace=on "${@:2}" "${board_args[@]}"
}

# For a board that borrows a compiler made for Linux: programs must not take it for Linux.
# Ubuntu's also fortifies by default, which would change the calls of the C library.
not_linux=(-U__linux__ -U__linux -U__gnu_linux__ -Ulinux -U__unix__ -U__unix -Uunix
    -U_FORTIFY_SOURCE)
