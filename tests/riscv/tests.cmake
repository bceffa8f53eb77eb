cyclet_board_test(riscv-events cv32e40p ${here}/cv32e40p.c)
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
                    ${here}/${name}.c ${here}/played.c)
  set_tests_properties(qemu-rv32/riscv-${name} PROPERTIES
    ENVIRONMENT "CYCLET_BOARD_ARGS=-cpu rv32,pmu-num=0,h=false,priv_spec=v1.10.0")
endforeach()

cyclet_board_test(riscv-events cva6 ${here}/cva6.c)
add_test(NAME cva6/misses-explain-the-demo COMMAND ${here}/demo.sh)
