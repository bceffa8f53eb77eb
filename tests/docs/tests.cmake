foreach(page README docs/first-use docs/api)
  get_filename_component(name ${page} NAME)
  add_test(NAME docs/${name} COMMAND ${here}/run-test.sh ${PROJECT_SOURCE_DIR}/${page}.md)
endforeach()
