# What users have been shown keeps working. The last two boards have a call of their own.
foreach(board qemu-rv32 linux model-ee)
  cyclet_board_test(surface-names ${board} ${here}/names.c)
endforeach()
add_test(NAME surface/events COMMAND ${here}/events)
add_test(NAME surface/settings COMMAND ${here}/settings)
