# conformance(NAME BOARD [--clang] FLAGS...)
function(conformance name board)
  cmake_parse_arguments(PARSE_ARGV 2 arg "--clang" "" "")
  if(arg_--clang)
    set(compiler --clang)
  endif()
  add_test(NAME ${board}/conformance-${name}
    COMMAND ${here}/run ${compiler} ${board} ${arg_UNPARSED_ARGUMENTS})
endfunction()

# A board with no line in `boards` fails to compile the suite.
foreach(board IN LISTS CYCLET_BOARDS)
  if(NOT board MATCHES "linux")
    conformance(O2 ${board})
    if(NOT board STREQUAL cva6) # which is slow
      conformance(Os ${board} -Os)
    endif()
  endif()
endforeach()

conformance(O0 qemu-rv32 -O0)
conformance(O3 qemu-rv32 -O3)
conformance(lto qemu-rv32 -O3 -flto)
conformance(clang-O0 qemu-rv32 --clang -O0)
conformance(clang-O2 qemu-rv32 --clang)
conformance(clang-Os qemu-rv32 --clang -Os)
conformance(clang-O3 qemu-rv32 --clang -O3)
conformance(clang-lto qemu-rv32 --clang -O3 -flto)

add_test(NAME qemu-rv32/conformance-fails-where-a-required-event-is-missing
  COMMAND ${here}/run qemu-rv32 -DMUST_COUNT=instructions,loads)
set_tests_properties(qemu-rv32/conformance-fails-where-a-required-event-is-missing PROPERTIES
  PASS_REGULAR_EXPRESSION "FAIL the_chip_counts_all_that_it_must")

conformance(example-port cv32e40p
  -DMUST_COUNT=cycles,instructions,loads,stores -DNOP_CYCLES=1000 -DTICK=2 -DROTATE=all
  -DMEMORY=32768)
set_tests_properties(cv32e40p/conformance-example-port PROPERTIES
  ENVIRONMENT CYCLET_PORT_DIR=${PROJECT_SOURCE_DIR}/examples/port)
