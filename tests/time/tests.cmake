foreach(board qemu-m0 model-m55 qemu-rv32 qemu-a53 linux)
  cyclet_board_test(timer ${board} ${here}/timer.c)
endforeach()
