# The library as an ESP-IDF component. ESP-IDF also reads this as a script, to learn what it needs.
get_filename_component(cyclet_root ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
file(GLOB cyclet_sources ${cyclet_root}/src/*/*.c ${cyclet_root}/ports/riscv/*.c)

idf_component_register(SRCS ${cyclet_sources}
  INCLUDE_DIRS include ports/riscv rtos
  LDFRAGMENTS cmake/esp-idf.lf)
