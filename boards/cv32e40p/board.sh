# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
bench_files=(lib/rtl/clint.{c,h})
source "$root/boards/lib/riscv/family.sh"
source "$root/boards/lib/rtl/family.sh"

about="CV32E40P 1.0.1 (RV32IMC) with 16 event counters, under Verilator"
clang_target=riscv32-unknown-elf
flags+=(-march=rv32imc -mabi=ilp32 -DCYCLET_RISCV_CV32E40P)
