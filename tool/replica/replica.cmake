# cyclet_add_replica(NAME [FLAG...]): this folder and src/ as one object, NAME.o. The
# library's symbols are made local to it, since the tool also has the Linux port's, for doctor.
# The flags are for the compiler.
function(cyclet_add_replica name)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  file(GLOB own CONFIGURE_DEPENDS ${here}/*.c)
  set(library ${CYCLET_SOURCES})
  list(FILTER library EXCLUDE REGEX "/src/(plan/[a-z_]+|base/(arena|arith|text))\\.c$") # the tool's

  add_library(${name}-parts STATIC ${own} ${library})
  target_include_directories(${name}-parts PRIVATE
    ${here} ${here}/.. ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(${name}-parts PRIVATE ${CYCLET_WARNINGS} ${ARGN} -O1 -fno-lto)
  # A start's loop over the timeline's rings would pass the end of the one core, but never runs here.
  target_compile_options(${name}-parts PRIVATE $<$<C_COMPILER_ID:GNU>:-Wno-aggressive-loop-optimizations>)
  target_link_libraries(${name}-parts PRIVATE PkgConfig::CYCLET_TOOL)

  add_custom_command(OUTPUT ${name}.o DEPENDS ${name}-parts VERBATIM
    COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -u replica_load $<TARGET_FILE:${name}-parts> -o ${name}.o
    COMMAND ${CMAKE_OBJCOPY} --wildcard "--localize-symbol=cyclet_*" ${name}.o)
endfunction()
