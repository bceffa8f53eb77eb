# 28 events on two counters, and no more than 13 of them tied to either.
set(all -DEVENTS=28 -DPASSES=14 ${here}/../mips/regions.c)
cyclet_board_test(regions model-ee ${all})
cyclet_board_test(regions-Os model-ee -Os ${all})
cyclet_board_test(unit model-ee ${here}/unit.c)
cyclet_board_test(count-stands-in model-ee ${here}/count.c)
cyclet_board_test(count-by-choice model-ee -DCYCLET_EE_CYCLES_FROM_COUNT=1 ${here}/count.c)

add_test(NAME model-ee/builds-for-o32 COMMAND ${here}/build-test.sh -Os -mabi=32 -msoft-float)
add_test(NAME model-ee/builds-for-n32 COMMAND ${here}/build-test.sh -O2 -mabi=n32 -msingle-float)
add_test(NAME model-ee/builds-for-eabi
  COMMAND ${here}/build-test.sh -O2 -mabi=eabi -mgp64 -mlong32 -msingle-float)
