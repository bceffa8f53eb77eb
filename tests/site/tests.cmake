foreach(compiler "" --clang)
  string(REPLACE "--" "-" suffix "${compiler}")
  foreach(board qemu-a53 qemu-a15 qemu-m55)
    cyclet_board_test(site-floats${suffix} ${board} ${compiler} ${here}/floats.c)
    cyclet_board_test(site-floats-lto${suffix} ${board} ${compiler} -O3 -flto ${here}/floats.c)
  endforeach()
endforeach()
cyclet_board_test(site-filter qemu-a53 ${here}/filter.c)
cyclet_board_test(counter-read model-m7 ${here}/read.c)
set_tests_properties(model-m7/counter-read PROPERTIES
  ENVIRONMENT "CYCLET_BOARD_ARGS=--quirk dwt-dead")
cyclet_board_test(site-floats qemu-rv64 -march=rv64imafdc -mabi=lp64d ${here}/floats.c)
cyclet_board_test(site-floats qemu-74k ${here}/floats.c)

foreach(board model-74k model-ee qemu-a15 qemu-a53)
  cyclet_board_test(site-modes ${board} ${here}/modes.c)
endforeach()

function(integers_only name port target gcc)
  add_test(NAME site/integers-only-${name}
    COMMAND ${here}/integers-only.sh ${port} ${gcc} -U__linux__ -U__unix__ ${ARGN})
  add_test(NAME site/integers-only-${name}-clang
    COMMAND ${here}/integers-only.sh ${port} clang --target=${target} ${ARGN})
endfunction()
integers_only(a53 cortex-a aarch64-none-elf aarch64-linux-gnu-gcc -mcpu=cortex-a53)
integers_only(a15 cortex-a arm-none-eabi arm-none-eabi-gcc -mcpu=cortex-a15 -mfloat-abi=hard)
integers_only(m55 cortex-m arm-none-eabi arm-none-eabi-gcc -mcpu=cortex-m55 -mfloat-abi=hard)
