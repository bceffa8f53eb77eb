foreach(board ${CYCLET_BOARDS})
  if(board MATCHES "^model-")
    cyclet_board_test(rtos-inject ${board} ${here}/inject.c)
  endif()
endforeach()
cyclet_board_test(rtos-handlers model-m55 ${here}/handlers.c)
cyclet_board_test(rtos-basepri model-m55 -I${here} "-DCYCLET_CONFIG_FILE=<basepri.h>" ${here}/lock.c)

foreach(hooks freertos zephyr)
  set(program -I${here} -I${PROJECT_SOURCE_DIR}/rtos
      ${here}/tasks.c ${here}/scheduler.c ${here}/hooks_${hooks}.c)
  cyclet_board_test(rtos-${hooks}-hooks model-m55 ${program} ${here}/cpu_cortex_m.c)
  foreach(board cv32e40p qemu-rv64)
    cyclet_board_test(rtos-${hooks}-hooks ${board} ${program} ${here}/cpu_riscv.c)
  endforeach()
endforeach()

cyclet_board_test(rtos-harts qemu-rv32 -I${here} "-DCYCLET_CONFIG_FILE=<harts.h>" ${here}/harts.c)
set_tests_properties(qemu-rv32/rtos-harts PROPERTIES ENVIRONMENT "CYCLET_BOARD_ARGS=-smp 2")
