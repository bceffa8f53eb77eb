cmake_minimum_required(VERSION 3.18)
project(cyclet VERSION 0.1.0 LANGUAGES C)

set(CYCLET_WARNINGS -Wall -Wextra -Wconversion -Werror)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()
option(CYCLET_TESTS "Build the tests, and register them with CTest" OFF)

file(GLOB CYCLET_SOURCES CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.c)

if(EXISTS ${PROJECT_SOURCE_DIR}/tool/CMakeLists.txt)
  add_subdirectory(tool)
endif()

if(CYCLET_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
