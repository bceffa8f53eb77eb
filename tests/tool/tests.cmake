# tests/tool/fuzz sets CYCLET_FUZZ, in a build of its own with Clang, and builds only the fuzzers.
set(tool_sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
if(CYCLET_FUZZ)
  # Tracing comparisons of numbers doubles an input's time, and a dump's numbers are text.
  list(APPEND tool_sanitizers -fsanitize=fuzzer -fno-sanitize-coverage=trace-cmp)
endif()

cyclet_add_replica(tool-replica-checked ${tool_sanitizers})
add_library(tool-checked STATIC ${here}/seal.c ${CMAKE_CURRENT_BINARY_DIR}/tool-replica-checked.o)
target_link_libraries(tool-checked PRIVATE cyclet-tool-sources PUBLIC PkgConfig::CYCLET_TOOL)
target_include_directories(tool-checked PUBLIC
  $<TARGET_PROPERTY:cyclet-tool-sources,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(tool-checked PUBLIC _GNU_SOURCE)
target_compile_options(tool-checked PUBLIC -O1 ${CYCLET_WARNINGS} ${tool_sanitizers})
target_link_options(tool-checked PUBLIC ${tool_sanitizers})

if(CYCLET_FUZZ)
  foreach(target log list image)
    add_executable(tool-fuzz-${target} ${here}/fuzz_${target}.c)
    target_link_libraries(tool-fuzz-${target} PRIVATE tool-checked)
  endforeach()
  target_compile_definitions(tool-fuzz-image PRIVATE STORED="${here}/../probe/image-1")
endif()

# The scripts test the tool as it is built again with sanitizers.
add_executable(tool-cyclet ${PROJECT_SOURCE_DIR}/tool/cli/main.c)
target_link_libraries(tool-cyclet PRIVATE tool-checked)
add_executable(tool-bytes ${here}/bytes.c)
target_link_libraries(tool-bytes PRIVATE tool-checked)
add_executable(tool-forge ${here}/forge.c ${here}/seal.c)
target_compile_options(tool-forge PRIVATE ${CYCLET_WARNINGS})
target_link_libraries(tool-forge PRIVATE PkgConfig::CYCLET_TOOL)

add_test(NAME tool/bytes COMMAND tool-bytes ${here}/version-1.log)
foreach(script options logs report advice formats html diff gate plan constant surface target release includes)
  add_test(NAME tool/${script} COMMAND ${here}/${script}.sh ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
foreach(board IN LISTS CYCLET_BOARDS)
  add_test(NAME ${board}/tool COMMAND ${here}/board.sh ${CMAKE_CURRENT_BINARY_DIR} ${board})
endforeach()
foreach(target log list image)
  add_test(NAME tool/fuzz-${target}
           COMMAND ${here}/fuzz ${PROJECT_BINARY_DIR} ${target} -seed=1 -runs=10000)
  # They share one long build: start it first, and keep no core waiting for it.
  set_tests_properties(tool/fuzz-${target} PROPERTIES RESOURCE_LOCK fuzz-build COST 60)
endforeach()
