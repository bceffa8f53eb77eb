set(suite_files main support events environment threads fork pmu)
list(TRANSFORM suite_files REPLACE ".+" "${here}/\\0.c")

cyclet_board_test(suite linux ${suite_files})
cyclet_board_test(thread-sanitizer linux -fsanitize=thread -DONLY_THREADS ${suite_files})
cyclet_board_test(stand-in-kernel linux ${here}/kernel.c -Wl,--wrap=syscall,--wrap=mmap,--wrap=glob)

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
