add_test(NAME docs/examples COMMAND ${here}/compile.sh)
add_test(NAME docs/faults COMMAND ${here}/faults.sh)
add_test(NAME docs/workflow COMMAND ${here}/workflow.sh ${PROJECT_BINARY_DIR})
add_test(NAME docs/links COMMAND ${here}/links.sh)
