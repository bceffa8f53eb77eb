# The plugin that `cyclet run` loads into QEMU, and a library that holds its bytes for the tool.
enable_language(ASM)
pkg_check_modules(CYCLET_PLUGIN REQUIRED IMPORTED_TARGET glib-2.0)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(cyclet-plugin MODULE ${sources})
target_include_directories(cyclet-plugin PRIVATE ..)
target_compile_definitions(cyclet-plugin PRIVATE _GNU_SOURCE)
# It runs for every block of the program, so it is optimised in every kind of build.
target_compile_options(cyclet-plugin PRIVATE ${CYCLET_WARNINGS} -O2 -flto -fvisibility=hidden)
target_link_options(cyclet-plugin PRIVATE -O2 -flto $<$<NOT:$<CONFIG:Debug>>:-s>)
target_link_libraries(cyclet-plugin PRIVATE PkgConfig::CYCLET_PLUGIN)

set(plugin ${CMAKE_CURRENT_BINARY_DIR}/libcyclet-plugin.so)
add_library(cyclet-plugin-image STATIC image.S)
add_dependencies(cyclet-plugin-image cyclet-plugin)
set_source_files_properties(image.S PROPERTIES
  OBJECT_DEPENDS ${plugin} COMPILE_DEFINITIONS PLUGIN_FILE="${plugin}")
