# Not Zephyr: stand-ins for the four commands of its build system that the module uses.
cmake_minimum_required(VERSION 3.18)
project(stand-in C)

add_library(everyone INTERFACE)
function(zephyr_include_directories)
  target_include_directories(everyone INTERFACE ${ARGN})
endfunction()
function(zephyr_compile_definitions)
  target_compile_definitions(everyone INTERFACE ${ARGN})
endfunction()
macro(zephyr_library_named name)
  set(library ${name})
  add_library(${name} STATIC)
  target_link_libraries(${name} PUBLIC everyone)
endmacro()
function(zephyr_library_sources)
  target_sources(${library} PRIVATE ${ARGN})
endfunction()

zephyr_include_directories(${MODULE}/tests/rtos) # stand-ins for its headers
zephyr_compile_definitions(__ZEPHYR__ CONFIG_CYCLET CONFIG_SMP
  CONFIG_MP_MAX_NUM_CPUS=${CONFIG_MP_MAX_NUM_CPUS})

add_subdirectory(${MODULE}/zephyr cyclet)
add_library(measure STATIC ${SOURCE} kernel.c)
target_link_libraries(measure PRIVATE everyone)
