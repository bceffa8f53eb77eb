foreach(board IN LISTS CYCLET_BOARDS)
  if(NOT board MATCHES linux)
    add_test(NAME ${board}/board COMMAND ${here}/run-test.sh ${board})
  endif()
endforeach()
add_test(NAME qemu-rv32/board-cache COMMAND ${here}/cache-test.sh)

# The boards have a C library, so nothing else would notice if cyclet came to need one.
set(everything -nostdlib ${here}/../surface/names.c)
foreach(board qemu-m0 qemu-m3 qemu-a53 qemu-rv32 model-74k mor1kx)
  add_test(NAME ${board}/no-libc COMMAND ${PROJECT_SOURCE_DIR}/boards/run ${board} ${everything})
endforeach()
foreach(board qemu-m0 qemu-rv32)
  add_test(NAME ${board}/no-libc-clang
           COMMAND ${PROJECT_SOURCE_DIR}/boards/run --clang ${board} ${everything})
  add_test(NAME ${board}/no-libc-Os COMMAND ${PROJECT_SOURCE_DIR}/boards/run ${board} -Os ${everything})
endforeach()

foreach(board qemu-m3 model-m55)
  cyclet_board_test(pic ${board} -fPIC ${here}/pic.c)
endforeach()

cyclet_board_test(grain qemu-m0 -DMEGAHERTZ=16 -DSHIFT=7 ${here}/grain.c)
cyclet_board_test(grain qemu-m3 -DMEGAHERTZ=25 -DSHIFT=7 ${here}/grain.c)
cyclet_board_test(grain qemu-m4 -DMEGAHERTZ=25 -DSHIFT=7 ${here}/grain.c)
cyclet_board_test(grain qemu-m55 -DMEGAHERTZ=32 -DSHIFT=6 ${here}/grain.c)
# The library with a timer that steps once in 40 instructions.
cyclet_board_test(coarse-timer qemu-m3 -DMEGAHERTZ=25 -DSHIFT=0 ${here}/grain.c)
set_tests_properties(qemu-m3/coarse-timer PROPERTIES ENVIRONMENT "CYCLET_BOARD_ARGS=-icount shift=0")
