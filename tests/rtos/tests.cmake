foreach(board ${CYCLET_BOARDS})
  if(board MATCHES "^model-")
    cyclet_board_test(rtos-inject ${board} ${here}/inject.c)
  endif()
endforeach()
cyclet_board_test(rtos-handlers model-m55 ${here}/handlers.c)
cyclet_board_test(rtos-basepri model-m55 -I${here} "-DCYCLET_CONFIG_FILE=<basepri.h>" ${here}/lock.c)
cyclet_board_test(rtos-move model-m55 -I${here} "-DCYCLET_CONFIG_FILE=<two_cores.h>" ${here}/move.c)

foreach(hooks freertos marked)
  set(program -I${here} -I${PROJECT_SOURCE_DIR}/rtos
      ${here}/tasks.c ${here}/scheduler.c ${here}/hooks_${hooks}.c)
  cyclet_board_test(rtos-${hooks}-hooks model-m55 ${program} ${here}/cpu_cortex_m.c)
  cyclet_board_test(rtos-${hooks}-hooks qemu-rv64 ${program} ${here}/cpu_riscv.c)
  if(hooks STREQUAL freertos) # one is enough on RTL, which is slow
    cyclet_board_test(rtos-${hooks}-hooks cv32e40p ${program} ${here}/cpu_riscv.c)
  endif()
endforeach()

cyclet_board_test(rtos-tickless model-m7 ${here}/tickless.c)
cyclet_board_test(rtos-tickless-beside-a-tracer model-m7 ${here}/tickless_beside.c)

file(GLOB module ${PROJECT_SOURCE_DIR}/zephyr/*.c)
cyclet_board_test(rtos-zephyr model-m7 -I${here} -I${PROJECT_SOURCE_DIR}/rtos -DCONFIG_CYCLET
  -I${PROJECT_SOURCE_DIR}/zephyr/tracing -I${here}/zephyr/user
  -DCONFIG_CPU_CORTEX_M -DCONFIG_CORTEX_M_SYSTICK ${here}/zephyr.c ${module})

cyclet_board_test(rtos-harts qemu-rv32 -I${here} "-DCYCLET_CONFIG_FILE=<harts.h>" ${here}/harts.c)
set_tests_properties(qemu-rv32/rtos-harts PROPERTIES ENVIRONMENT "CYCLET_BOARD_ARGS=-smp 2")
