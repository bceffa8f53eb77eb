foreach(name unit presence timer polling)
  cyclet_board_test(or1k-${name} mor1kx ${here}/${name}.c)
endforeach()

add_test(NAME mor1kx/stalls-explain-the-demo COMMAND ${here}/demo.sh)
