cyclet_board_test(riscv-events cv32e40p ${here}/cv32e40p.c)
cyclet_board_test(riscv-low cv32e40p ${here}/low.c)
cyclet_board_test(riscv-carry cv32e40p ${here}/carry.c)
cyclet_board_test(riscv-unkept cv32e40p "-DCYCLET_RISCV_CORE=<other_core.h>" -I${here} ${here}/unkept.c)
foreach(board cv32e40p qemu-rv32 qemu-rv64)
  cyclet_board_test(riscv-long ${board} ${here}/long.c)
endforeach()
add_test(NAME cv32e40p/riscv-image COMMAND ${here}/image-test.sh)

cyclet_board_test(riscv-user qemu-rv32 "-DCYCLET_RISCV_MODE='U'" ${here}/modes.c)
cyclet_board_test(riscv-supervisor qemu-rv64 "-DCYCLET_RISCV_MODE='S'" ${here}/modes.c)
cyclet_board_test(riscv-views qemu-rv32 -DCYCLET_RISCV_VIEWS=1 ${here}/modes.c)

# Version 1.10 of the privileged specification has no mcountinhibit.
foreach(name tied narrow)
  cyclet_board_test(riscv-${name} qemu-rv32 "-DCYCLET_RISCV_CORE=<other_core.h>" -I${here}
                    ${here}/${name}.c ${here}/played.c ${here}/trap.c)
endforeach()
foreach(core SIFIVE IBEX CVA6)
  string(TOLOWER ${core} name)
  cyclet_board_test(riscv-${name} qemu-rv32 -DCYCLET_RISCV_${core}
                    ${here}/cores.c ${here}/played.c ${here}/trap.c)
endforeach()
foreach(name tied narrow sifive ibex cva6)
  set_tests_properties(qemu-rv32/riscv-${name} PROPERTIES
    ENVIRONMENT "CYCLET_BOARD_ARGS=-cpu rv32,pmu-num=0,h=false,priv_spec=v1.10.0")
endforeach()
add_test(NAME qemu-rv32/riscv-esp32 COMMAND ${here}/esp32.sh)

# Without the boards' choice of a core.
set(default -UCYCLET_RISCV_QEMU -UCYCLET_RISCV_CV32E40P -UCYCLET_RISCV_CVA6_V4)
foreach(board qemu-rv32 cv32e40p cva6)
  cyclet_board_test(riscv-default ${board} ${default} ${here}/default.c)
endforeach()
set_tests_properties(qemu-rv32/riscv-default PROPERTIES
  ENVIRONMENT "CYCLET_BOARD_ARGS=-cpu sifive-e31")

cyclet_board_test(riscv-third-hart qemu-rv32 -DCYCLET_CORES=2 ${here}/third_hart.c)
set_tests_properties(qemu-rv32/riscv-third-hart PROPERTIES ENVIRONMENT "CYCLET_BOARD_ARGS=-smp 4")

cyclet_board_test(riscv-events cva6 ${here}/cva6.c)
add_test(NAME cva6/misses-explain-the-demo COMMAND ${here}/demo.sh)
