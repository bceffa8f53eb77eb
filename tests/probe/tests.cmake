# The sanitized tool is tests/tool's. Tests that run it hundreds of times take the quicker one.
function(cyclet_probe_test name script tool)
  add_test(NAME ${name} COMMAND python3 -B ${here}/${script}.py $<TARGET_FILE:${tool}> ${ARGN})
endfunction()

cyclet_probe_test(probe/faults faults tool-cyclet)
cyclet_probe_test(probe/top top tool-cyclet $<TARGET_FILE:tool-forge>)
cyclet_probe_test(qemu-m3/probe board tool-cyclet qemu-m3)
cyclet_probe_test(qemu-rv64/probe board tool-cyclet qemu-rv64)
cyclet_probe_test(qemu-74k/probe-big-endian board tool-cyclet qemu-74k -EB)
cyclet_probe_test(qemu-rv64/probe-two-cores cores tool-cyclet)
cyclet_probe_test(qemu-rv32/probe-lto board cyclet-tool qemu-rv32 -O3 -flto)
cyclet_probe_test(qemu-rv32/probe-clang-lto board cyclet-tool qemu-rv32 --clang -O3 -flto)
cyclet_probe_test(qemu-m4/probe-amalgamated amalgamated cyclet-tool)

set(rtos ${here}/../rtos)
cyclet_probe_test(qemu-rv64/probe-rtos-cases cases cyclet-tool qemu-rv64 -I${rtos}
  -I${PROJECT_SOURCE_DIR}/rtos ${rtos}/tasks.c ${rtos}/scheduler.c ${rtos}/hooks_freertos.c
  ${rtos}/cpu_riscv.c)
cyclet_probe_test(qemu-rv32/probe-sample-cases cases cyclet-tool qemu-rv32
  ${here}/../sampling/table.c ${here}/../sampling/heard.c)
cyclet_probe_test(qemu-rv64/probe-races races cyclet-tool qemu-rv64)
cyclet_probe_test(cva6/probe-openocd openocd cyclet-tool)
