# What the RISC-V boards share.
# shellcheck shell=bash disable=SC2034 # boards/run reads these

port=riscv
packages+=(gcc-riscv64-unknown-elf)
gcc=riscv64-unknown-elf-gcc
# In this edition of the ISA, CSR instructions need no _zicsr, with which GCC 12 finds no libgcc.
gcc_flags+=(-misa-spec=2.2)
# lld 14 cannot relax.
clang_flags+=(-mno-relax)
sources+=(lib/riscv/start.S)
