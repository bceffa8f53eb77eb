# The core on the host, against the fake port, under ASan and UBSan and with its assertions. Scopes
# are exact only when optimised, and only a build for two cores has the locks between cores.
enable_language(CXX)
file(GLOB core_tests CONFIGURE_DEPENDS ${here}/*.c ${here}/*.cpp)
file(GLOB fake_port CONFIGURE_DEPENDS ${here}/fake/*.c)
set(core_sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)

function(cyclet_core_test name)
  add_library(faked-${name} OBJECT ${fake_port} ${CYCLET_SOURCES})
  target_include_directories(faked-${name} PUBLIC ${PROJECT_SOURCE_DIR}/include ${here}/fake)
  target_compile_options(faked-${name} PUBLIC ${CYCLET_WARNINGS} -DCYCLET_ASSERTS=1 ${core_sanitizers} ${ARGN})
  target_link_options(faked-${name} PUBLIC ${core_sanitizers})
  target_link_libraries(faked-${name} PUBLIC cmocka)
  add_executable(core-${name} ${core_tests})
  target_link_libraries(core-${name} PRIVATE faked-${name})
  add_test(NAME core/${name} COMMAND core-${name})
endfunction()

cyclet_core_test(optimised -O2)
cyclet_core_test(unoptimised -O0)
cyclet_core_test(two-cores -O0 -DCYCLET_CORES=2)

foreach(compiler gcc clang)
  add_test(NAME core/builds-${compiler} COMMAND ${here}/builds/run-test.sh ${compiler}
           $<TARGET_FILE:cyclet-static>)
endforeach()

foreach(board qemu-rv32 model-m55)
  cyclet_board_test(literal-used-later ${board} --clang -O0 ${here}/builds/literal_used_later.c)
endforeach()
