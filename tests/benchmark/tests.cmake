foreach(board qemu-rv32 qemu-a53 model-m55)
  cyclet_board_test(benchmark ${board} -std=c99 -pedantic -Wshadow ${here}/loop.c)
endforeach()
cyclet_board_test(benchmark-c++ qemu-rv32 -std=c++11 -pedantic ${here}/loop.cpp)
foreach(level O0 Os)
  cyclet_board_test(benchmark-${level} qemu-rv32 -${level} ${here}/loop.c)
endforeach()
cyclet_board_test(benchmark-Os model-m55 -Os ${here}/loop.c)
cyclet_board_test(benchmark-lto qemu-rv32 -O3 -flto ${here}/loop.c)
cyclet_board_test(benchmark-clang qemu-rv32 --clang -std=c99 -pedantic ${here}/loop.c)
cyclet_board_test(benchmark-clang-c++-Os qemu-rv32 --clang -Os -std=c++11 ${here}/loop.cpp)

add_test(NAME qemu-rv32/benchmark-disabled COMMAND ${PROJECT_SOURCE_DIR}/boards/run qemu-rv32
         -std=c99 -pedantic -Wall -Wextra -Wconversion -Werror -DCYCLET_ENABLED=0 ${here}/disabled.c)
set_tests_properties(qemu-rv32/benchmark-disabled PROPERTIES ENVIRONMENT CYCLET_BOARD_BARE=1)

add_test(NAME benchmark/units COMMAND ${here}/units.sh ${CMAKE_CURRENT_BINARY_DIR})
