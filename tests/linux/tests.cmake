# The board `linux` is this machine. If it has a PMU, the counts are tested on that and compared with
# `perf stat`. `qemu-linux-arm64` boots Debian's kernel and runs the program as root; there
# CYCLET_BOARD_ARGS='-cpu cortex-a53,pmu=off' takes the PMU away.
set(suite_files main support events environment threads fork signals pmu)
list(TRANSFORM suite_files REPLACE ".+" "${here}/\\0.c")

cyclet_board_test(suite linux ${suite_files})
cyclet_board_test(thread-sanitizer linux -fsanitize=thread -DONLY_THREADS ${suite_files})
cyclet_board_test(stand-in-kernel linux ${here}/kernel.c -Wl,--wrap=syscall,--wrap=mmap,--wrap=glob)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  # The program alone is in Intel's syntax, as beside an installed library.
  set(with_att_library env CYCLET_LIBRARY_FLAGS=-masm=att ${PROJECT_SOURCE_DIR}/boards/run)
  set(intel_program linux -masm=intel -Wall -Wextra -Werror -I${PROJECT_SOURCE_DIR}/tests/support
    ${here}/intel-syntax.c ${here}/support.c ${PROJECT_SOURCE_DIR}/tests/support/check.c)
  add_test(NAME linux/intel-syntax COMMAND ${with_att_library} ${intel_program})
  add_test(NAME linux/intel-syntax-clang COMMAND ${with_att_library} --clang ${intel_program})
endif()

if(NOT CYCLET_FUZZ) # the fuzzers' build has no library
  foreach(name first other alone)
    add_library(linux-plugin-${name} MODULE ${here}/plugin.c)
    target_compile_definitions(linux-plugin-${name} PRIVATE NAME="${name}")
    list(APPEND linux_plugins $<TARGET_FILE:linux-plugin-${name}>)
  endforeach()
  target_link_libraries(linux-plugin-first PRIVATE cyclet::shared)
  target_link_libraries(linux-plugin-other PRIVATE cyclet::shared)
  target_link_libraries(linux-plugin-alone PRIVATE cyclet::cyclet -Wl,--exclude-libs,ALL)
  add_executable(linux-unload ${here}/unload.c ${here}/support.c
    ${PROJECT_SOURCE_DIR}/tests/support/check.c ${PROJECT_SOURCE_DIR}/boards/linux/console.c)
  target_include_directories(linux-unload PRIVATE
    ${PROJECT_SOURCE_DIR}/tests/support ${PROJECT_SOURCE_DIR}/boards/lib/include)
  target_link_libraries(linux-unload PRIVATE cyclet::shared -pthread ${CMAKE_DL_LIBS})
  add_test(NAME linux/unload COMMAND linux-unload ${linux_plugins})
endif()

cyclet_board_test(suite qemu-linux-arm64 -DPMU=1 ${suite_files})
cyclet_board_test(no-pmu qemu-linux-arm64 -DPMU=0 ${suite_files})
set_tests_properties(qemu-linux-arm64/no-pmu PROPERTIES
  ENVIRONMENT "CYCLET_BOARD_ARGS=-cpu cortex-a53,pmu=off")
add_test(NAME qemu-linux-arm64/conformance-O2
  COMMAND ${PROJECT_SOURCE_DIR}/tests/conformance/run qemu-linux-arm64)

add_test(NAME linux/perf-stat-page-faults COMMAND ${here}/perf-stat.sh page-faults)
add_test(NAME linux/perf-stat-instructions COMMAND ${here}/perf-stat.sh instructions)
set_tests_properties(linux/perf-stat-instructions PROPERTIES SKIP_RETURN_CODE 77)
add_test(NAME linux/doctor COMMAND ${here}/doctor.sh ${CMAKE_CURRENT_BINARY_DIR})
