find_package(PkgConfig REQUIRED)
pkg_check_modules(CYCLET_TOOL REQUIRED IMPORTED_TARGET GLOBAL
                  glib-2.0>=2.68 gio-2.0 gmp jansson libdw libelf ncursesw zlib)

set(root ${PROJECT_SOURCE_DIR})
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)

# The page's style and script, each as the bytes of an initialiser.
function(cyclet_embed name)
  foreach(part IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS write/html/${part})
    file(READ write/html/${part} bytes HEX)
    string(APPEND all "${bytes}")
  endforeach()
  string(REGEX REPLACE "(..)" "0x\\1," all "${all}")
  file(CONFIGURE OUTPUT ${generated}/${name}.inc CONTENT "${all}\n")
endfunction()
cyclet_embed(html.css style.css)
cyclet_embed(html.js text.js data.js summary.js lanes.js paint.js gestures.js timeline.js regions.js
             flame.js histograms.js tables.js main.js)

# Every port's description, each under a name of its own.
file(GLOB descriptions CONFIGURE_DEPENDS ${root}/ports/*/cpus.c)
foreach(description IN LISTS descriptions)
  get_filename_component(folder ${description} DIRECTORY)
  get_filename_component(port ${folder} NAME)
  string(MAKE_C_IDENTIFIER cyclet_catalog_${port} catalog)
  file(CONFIGURE OUTPUT ${generated}/${catalog}.c
       CONTENT "#define cyclet_port_catalog ${catalog}\n#include \"${description}\"\n")
  list(APPEND catalogs ${generated}/${catalog}.c)
  string(APPEND ports "PORT(${catalog})\n")
endforeach()
file(CONFIGURE OUTPUT ${generated}/ports.inc CONTENT "${ports}")

file(GLOB shared CONFIGURE_DEPENDS ${root}/src/plan/*.c)
list(APPEND shared ${root}/src/base/arena.c ${root}/src/base/arith.c ${root}/src/base/text.c)
file(GLOB own CONFIGURE_DEPENDS */*.c)
list(FILTER own EXCLUDE REGEX "/main\\.c$|/(plugin|replica)/[^/]*$")
add_subdirectory(plugin)

# All but main, so that the fuzz targets can build it again with sanitizers.
add_library(cyclet-tool-sources INTERFACE)
target_sources(cyclet-tool-sources INTERFACE ${own} ${shared} ${catalogs})
target_include_directories(cyclet-tool-sources INTERFACE
  ${root}/include ${root}/src ${root}/ports/common ${CMAKE_CURRENT_SOURCE_DIR} ${generated})
target_compile_definitions(cyclet-tool-sources INTERFACE CYCLET_DESCRIBE _GNU_SOURCE)
target_compile_options(cyclet-tool-sources INTERFACE ${CYCLET_WARNINGS})
target_link_libraries(cyclet-tool-sources INTERFACE PkgConfig::CYCLET_TOOL m stdc++) # to demangle
target_link_libraries(cyclet-tool-sources INTERFACE cyclet-plugin-image)

# doctor runs the library. Of the files that both have, the linker takes the tool's copies.
if(cyclet_port_name STREQUAL linux)
  target_compile_definitions(cyclet-tool-sources INTERFACE CYCLET_HAS_LINUX_PORT)
  target_link_libraries(cyclet-tool-sources INTERFACE cyclet-static)
endif()

include(replica/replica.cmake)
cyclet_add_replica(cyclet-replica)
add_executable(cyclet-tool cli/main.c ${CMAKE_CURRENT_BINARY_DIR}/cyclet-replica.o)
target_link_libraries(cyclet-tool PRIVATE cyclet-tool-sources)
set_target_properties(cyclet-tool PROPERTIES
  OUTPUT_NAME cyclet RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(GNUInstallDirs)
install(TARGETS cyclet-tool)

# The tool writes its own man page and completion scripts, from its tables of options.
function(cyclet_generate kind file destination)
  add_custom_command(TARGET cyclet-tool POST_BUILD BYPRODUCTS ${file}
                     COMMAND cyclet-tool --generate ${kind} > ${file})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file} DESTINATION ${destination})
endfunction()
cyclet_generate(man cyclet.1 ${CMAKE_INSTALL_MANDIR}/man1)
cyclet_generate(bash cyclet.bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
cyclet_generate(fish cyclet.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
cyclet_generate(zsh _cyclet ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
