# A user's project. WAY says how it gets cyclet, and FROM says from where.
cmake_minimum_required(VERSION 3.18)
project(consumer C)
add_compile_options(${CPU_FLAGS})

if(WAY STREQUAL package)
  find_package(cyclet 0.1 REQUIRED PATHS ${FROM} NO_DEFAULT_PATH)
elseif(WAY STREQUAL subdirectory)
  add_subdirectory(${FROM} cyclet)
  target_compile_options(cyclet-static PRIVATE -g0) # flags of the project's, for the library alone
elseif(WAY STREQUAL fetch)
  include(FetchContent)
  FetchContent_Declare(cyclet GIT_REPOSITORY ${FROM} GIT_TAG main)
  FetchContent_MakeAvailable(cyclet)
endif()

add_library(measure STATIC measure.c)
target_link_libraries(measure PRIVATE cyclet::cyclet)

if(NOT CMAKE_CROSSCOMPILING)
  add_executable(static host.c)
  target_link_libraries(static PRIVATE measure)
  add_executable(shared host.c measure.c)
  target_link_libraries(shared PRIVATE cyclet::shared)
endif()
