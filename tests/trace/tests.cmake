# The players run on the fake port of tests/core.
add_executable(trace-play ${here}/play.c)
target_link_libraries(trace-play PRIVATE faked-unoptimised)
add_executable(trace-cores ${here}/cores.c)
target_link_libraries(trace-cores PRIVATE faked-two-cores)

foreach(script timeline deadlines boards)
  add_test(NAME trace/${script} COMMAND ${here}/${script}.sh ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
add_test(NAME trace/page COMMAND ${here}/page.py ${CMAKE_CURRENT_BINARY_DIR})
cyclet_board_test(trace-start model-m7 ${here}/start.c)
