# What the QEMU boards share.
# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these

evidence=emulator
sources+=(common/trap.c)

# run_qemu SYSTEM ARGUMENT...
# Under -icount, time is one nanosecond an instruction, so every run counts the same.
run_qemu() {
    "qemu-system-$1" -nodefaults -display none -nic none -icount shift=0,sleep=off \
        -semihosting-config enable=on,target=native,userspace=on "${@:2}" "${board_args[@]}"
}
