foreach(board IN LISTS CYCLET_BOARDS)
  cyclet_board_test(functions ${board} -finstrument-functions ${here}/functions.c)
endforeach()
cyclet_board_test(functions-clang qemu-rv32 --clang -finstrument-functions ${here}/functions.c)
cyclet_board_test(functions-lto qemu-rv32 -flto -Wl,-u,__cyg_profile_func_enter
                  -finstrument-functions ${here}/functions.c)
cyclet_board_test(sample-table qemu-rv32 ${here}/table.c ${here}/heard.c)

set(overflow ${here}/overflow.c ${here}/heard.c)
cyclet_board_test(sample-overflow qemu-a53 ${overflow} ${here}/wiring_cortex_a.c)
cyclet_board_test(sample-overflow model-m55 ${overflow} ${here}/wiring_cortex_m.c)
cyclet_board_test(sample-overflow model-74k ${overflow} ${here}/wiring_mips.c
                  -Wl,--wrap=board_exception)
foreach(cpu rv32 rv64)
  cyclet_board_test(sample-overflow qemu-${cpu} ${overflow} ${here}/wiring_riscv.c
                    -DCYCLET_RISCV_SSCOFPMF=1)
  set_tests_properties(qemu-${cpu}/sample-overflow PROPERTIES
                       ENVIRONMENT "CYCLET_BOARD_ARGS=-cpu ${cpu},sscofpmf=true")
endforeach()

# These use the tool's test programs.
foreach(script shares names formats example)
  add_test(NAME sampling/${script} COMMAND ${here}/${script}.sh ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
