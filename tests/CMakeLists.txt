# Each folder registers its own tests in a tests.cmake.

# cyclet_board_test(NAME BOARD [--clang] FILES-AND-FLAGS...): a program that uses support/check.h.
function(cyclet_board_test name board)
  cmake_parse_arguments(PARSE_ARGV 2 arg "--clang" "" "")
  if(arg_--clang)
    set(compiler --clang)
  endif()
  add_test(NAME ${board}/${name}
    COMMAND ${PROJECT_SOURCE_DIR}/boards/run ${compiler} ${board} -Wall -Wextra -Werror
            -I${PROJECT_SOURCE_DIR}/tests/support ${arg_UNPARSED_ARGUMENTS}
            ${PROJECT_SOURCE_DIR}/tests/support/check.c)
endfunction()

file(GLOB CYCLET_BOARDS RELATIVE ${PROJECT_SOURCE_DIR}/boards CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/boards/*/board.sh)
list(TRANSFORM CYCLET_BOARDS REPLACE "/board.sh" "")

# Most of the suite's time is compiling. Describing variables to a debugger is a fifth of that, and
# changes no code; -g1 keeps the line numbers.
add_compile_options(-g1)

file(GLOB suites CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*/tests.cmake)
foreach(suite IN LISTS suites)
  get_filename_component(here ${suite} DIRECTORY)
  include(${suite})
endforeach()

get_directory_property(tests TESTS)
set_property(TEST ${tests} APPEND PROPERTY ENVIRONMENT CYCLET_LIBRARY_FLAGS=-g1)

include(quick.cmake)
