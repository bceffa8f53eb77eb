foreach(core a15 a53)
  cyclet_board_test(cortex-a-unit qemu-${core} ${here}/unit.c)
  cyclet_board_test(cortex-a-polled qemu-${core} ${here}/polled.c)
  cyclet_board_test(cortex-a-absent qemu-${core} ${here}/absent.c)
  set_tests_properties(qemu-${core}/cortex-a-absent PROPERTIES
    ENVIRONMENT "CYCLET_BOARD_ARGS=-cpu cortex-${core},pmu=off")
endforeach()

cyclet_board_test(cortex-a-a9 qemu-a15 -mcpu=cortex-a9 ${here}/a9.c)
set_tests_properties(qemu-a15/cortex-a-a9 PROPERTIES
  ENVIRONMENT "CYCLET_BOARD_ARGS=-M xilinx-zynq-a9 -m 2G -cpu cortex-a9")
