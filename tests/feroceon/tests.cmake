# 33 events on the core's four counters, and 11 on the L2 unit's two.
set(all -DEVENTS=44 -DPASSES=9 ${here}/../mips/regions.c)
cyclet_board_test(regions model-feroceon ${all})
cyclet_board_test(regions-Os model-feroceon -Os ${all})
cyclet_board_test(unit model-feroceon ${here}/unit.c)
cyclet_board_test(regions-thumb model-feroceon -mthumb ${all})
cyclet_board_test(unit-clang model-feroceon --clang ${here}/unit.c)
