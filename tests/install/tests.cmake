# Each way into a build, from outside the checkout.
foreach(way prefix deb subdirectory fetch drop-in settings manifests)
  add_test(NAME install/${way} COMMAND ${here}/${way}.sh ${PROJECT_BINARY_DIR})
endforeach()
add_test(NAME install/unique-names COMMAND ${here}/unique-names.sh)

# Both install from this build folder, and CPack first runs its build.
set_tests_properties(install/prefix install/deb PROPERTIES RESOURCE_LOCK build-folder)
