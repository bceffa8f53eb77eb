# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
bench_files=(cva6/{top.sv,split.vlt} cva6/jtag.{c,h} lib/rtl/clint.{c,h})
source "$root/boards/lib/riscv/family.sh"
source "$root/boards/lib/rtl/family.sh"

about="CVA6 4.2 (RV32IMC) with two caches, 14 fixed counters and JTAG, under Verilator"
clang_target=riscv32-unknown-elf
flags+=(-march=rv32imc -mabi=ilp32 -DCYCLET_RISCV_CVA6_V4)
