# The library for the port in cyclet_port_dir: cyclet::cyclet, and on Linux cyclet::shared.
get_filename_component(cyclet_port_name ${cyclet_port_dir} NAME)
message(STATUS "cyclet: the port is ${cyclet_port_name}")
file(GLOB port_sources CONFIGURE_DEPENDS ${cyclet_port_dir}/*.c)

add_library(cyclet-static STATIC ${CYCLET_SOURCES} ${port_sources})
add_library(cyclet::cyclet ALIAS cyclet-static)
set_target_properties(cyclet-static PROPERTIES
  OUTPUT_NAME cyclet EXPORT_NAME cyclet C_STANDARD 11)
target_include_directories(cyclet-static
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${cyclet_port_dir}>
         $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/rtos>)
target_compile_definitions(cyclet-static PUBLIC ${CYCLET_SETTINGS})
set(cyclet_libraries cyclet-static)

if(cyclet_top_level)
  target_compile_options(cyclet-static PRIVATE ${CYCLET_WARNINGS})
endif()
set(gnu $<C_COMPILER_ID:GNU,Clang,ARMClang>)
target_compile_options(cyclet-static PRIVATE "$<${gnu}:-ffunction-sections;-fdata-sections>")

if(NOT cyclet_port_name STREQUAL linux)
  target_compile_options(cyclet-static PRIVATE $<${gnu}:-ffreestanding>)
  return()
endif()

set_target_properties(cyclet-static PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(cyclet-static PUBLIC -pthread ${CMAKE_DL_LIBS})

# The exports are what the public headers declare, under any settings (see linkage.h), the one
# function of the port that an inline function of theirs calls, and -finstrument-functions' hooks.
set(exports "    cyclet_linux_peek;\n    cyclet_gate_*_indirect;\n    cyclet_*_with_*;\n    __cyg_profile_func_*;\n")
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/cyclet/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "\n[a-z][a-z0-9_ *]*[ *]cyclet_[a-z0-9_]+\\(" declarations "${text}")
  list(TRANSFORM declarations REPLACE "^.*[ *](cyclet_[a-z0-9_]+)\\($" "\\1")
  string(REGEX MATCHALL "\nCYCLET_DECLARE_ENTRY_\\(cyclet_[a-z_]+" entries "${text}")
  list(TRANSFORM entries REPLACE "^.*\\(" "")
  foreach(name IN LISTS declarations entries)
    # As a pattern, which unlike a name may match nothing.
    string(REGEX REPLACE "^c" "[c]" name ${name})
    string(APPEND exports "    ${name};\n")
  endforeach()
endforeach()
set(map ${PROJECT_BINARY_DIR}/exports.map)
file(CONFIGURE OUTPUT ${map} CONTENT "{\n  global:\n${exports}  local: *;\n};\n")

add_library(cyclet-shared SHARED $<TARGET_OBJECTS:cyclet-static>)
add_library(cyclet::shared ALIAS cyclet-shared)
set_target_properties(cyclet-shared PROPERTIES
  OUTPUT_NAME cyclet EXPORT_NAME shared LINKER_LANGUAGE C LINK_DEPENDS ${map}
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
get_target_property(folders cyclet-static INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(cyclet-shared INTERFACE ${folders})
target_compile_definitions(cyclet-shared INTERFACE ${CYCLET_SETTINGS})
# A thread that has measured calls into the library as it exits, even after a dlclose.
target_link_libraries(cyclet-shared PRIVATE -pthread ${CMAKE_DL_LIBS})
target_link_options(cyclet-shared PRIVATE LINKER:--version-script=${map},-z,defs,-z,nodelete)
list(APPEND cyclet_libraries cyclet-shared)
if(NOT cyclet_top_level)
  set_target_properties(cyclet-shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
