# The quick tier, which `make test` runs. `make test-all` runs every other test.
#
# It must stay under 4 minutes on two cores with nothing cached. Each board and set of compiler flags
# costs a compile of the library, about 10 s, so add tests that use these boards with default flags.

# One test for each port.
set(quick_cortex-a qemu-a53/conformance-O2)
set(quick_cortex-m model-m55/conformance-O2)
set(quick_ee model-ee/conformance-O2)
set(quick_feroceon model-feroceon/conformance-O2)
set(quick_linux linux/suite)
set(quick_mips model-74k/conformance-O2)
set(quick_or1k mor1kx/conformance-O2)
set(quick_riscv qemu-rv32/conformance-O2)

file(GLOB ports RELATIVE ${PROJECT_SOURCE_DIR}/ports ${PROJECT_SOURCE_DIR}/ports/*/cyclet_port.h)
list(TRANSFORM ports REPLACE "/.*" "")
foreach(port IN LISTS ports)
  if(NOT quick_${port})
    message(FATAL_ERROR "tests/quick.cmake names no test for the port ${port}")
  endif()
  list(APPEND quick ${quick_${port}})
endforeach()

list(APPEND quick
  # The Cortex-M port's other two counter units: the DWT and SysTick.
  model-m7/conformance-O2 qemu-m3/conformance-O2
  # The features, on boards that are compiled already.
  model-m55/rtos-handlers model-m55/rtos-freertos-hooks qemu-rv32/functions qemu-rv32/sample-table
  qemu-rv32/selftest qemu-rv32/tool
  # The host.
  core/unoptimised tool/bytes tool/options tool/logs tool/report tool/formats tool/diff
  tool/gate tool/plan tool/surface tool/release tool/includes trace/deadlines trace/timeline
  qemu-rv32/surface-names surface/events scripts/need install/unique-names)
set_property(TEST ${quick} APPEND PROPERTY LABELS quick)

# What those tests need built.
add_custom_target(quick-programs)
add_dependencies(quick-programs trace-play cyclet-tool core-unoptimised tool-cyclet tool-bytes tool-forge)
