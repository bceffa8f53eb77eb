foreach(board qemu-m0 qemu-m3 qemu-m55)
  cyclet_board_test(cortex-m-systick ${board} ${here}/systick.c)
  # About an instruction a tick, so that a roll-over can fall anywhere in a gate.
  set_tests_properties(${board}/cortex-m-systick PROPERTIES
    ENVIRONMENT "CYCLET_BOARD_ARGS=-icount shift=5")
  cyclet_board_test(cortex-m-board-polls ${board} ${here}/board.c)
endforeach()

foreach(name systick rollover dwt wide clocks)
  cyclet_board_test(cortex-m-${name} model-m7 ${here}/${name}.c)
endforeach()
cyclet_board_test(cortex-m-countflag model-m7 -DCYCLET_SYSTICK_COUNTFLAG=1 -DCYCLET_CORTEX_M_DWT=0
  ${here}/countflag.c)
cyclet_board_test(cortex-m-clocks-countflag model-m7 -DCYCLET_SYSTICK_COUNTFLAG=1 ${here}/clocks.c)
cyclet_board_test(cortex-m-timer-floats model-m55 -mfloat-abi=hard ${here}/timer_floats.c)
cyclet_board_test(cortex-m-pmu model-m55 ${here}/pmu.c)
cyclet_board_test(cortex-m-block model-m55 ${here}/block.c)
cyclet_board_test(cortex-m-figures model-m55 -std=c99 -pedantic ${here}/figures.c)

add_test(NAME arm/ports-compile-for-every-core COMMAND ${here}/compile.sh)

foreach(board qemu-m0 qemu-m55 qemu-a15 qemu-a53)
  cyclet_board_test(arm-site ${board} ${here}/site.c)
  cyclet_board_test(arm-site-clang ${board} --clang ${here}/site.c)
endforeach()
cyclet_board_test(arm-site-clang-O0 qemu-a53 --clang -O0 ${here}/site.c)
cyclet_board_test(arm-site-floats model-m55 -mfloat-abi=hard ${here}/site.c)
cyclet_board_test(arm-site model-m55 ${here}/site.c)
