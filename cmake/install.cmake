# Installs the libraries and headers, with a CMake package and a pkg-config file.
include(CMakePackageConfigHelpers)

# Ports keep their folders, since they include ../common.
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/cyclet)
install(DIRECTORY include/cyclet/ DESTINATION ${headers})
install(DIRECTORY ${cyclet_port_dir} ports/common DESTINATION ${headers}/ports
  FILES_MATCHING PATTERN *.h)
install(DIRECTORY rtos DESTINATION ${headers} FILES_MATCHING PATTERN *.h)
install(TARGETS ${cyclet_libraries} EXPORT cyclet INCLUDES DESTINATION
  ${CMAKE_INSTALL_INCLUDEDIR} ${headers}/ports/${cyclet_port_name} ${headers}/rtos)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/cyclet)
install(EXPORT cyclet NAMESPACE cyclet:: FILE cyclet-config.cmake DESTINATION ${package})
write_basic_package_version_file(cyclet-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/cyclet-config-version.cmake DESTINATION ${package})

# The prefix may be chosen as late as `cmake --install`, so the file finds it from where it lies.
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM CYCLET_SETTINGS REPLACE "\"" "\\\\\"" OUTPUT_VARIABLE pc_settings)
list(TRANSFORM pc_settings PREPEND " -D")
list(JOIN pc_settings "" pc_settings)
if(TARGET cyclet-shared)
  set(pc_private "-pthread -ldl")
endif()
configure_file(cmake/cyclet.pc.in cyclet.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/cyclet.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
