# The counts repeat exactly, so bench/probe/budget can hold them.
foreach(row m0-systick m3-systick m3-dwt m55-pmu rv32)
  add_test(NAME cost/${row} COMMAND ${PROJECT_SOURCE_DIR}/bench/probe/run ${PROJECT_BINARY_DIR} ${row})
endforeach()
add_test(NAME cost/unused-features COMMAND ${here}/unused.sh)
