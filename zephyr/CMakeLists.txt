if(NOT CONFIG_CYCLET)
  return()
endif()

get_filename_component(root ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
if(CONFIG_CPU_CORTEX_M)
  set(port cortex-m)
elseif(CONFIG_RISCV)
  set(port riscv)
elseif(CONFIG_MIPS)
  set(port mips)
else()
  set(port cortex-a)
endif()

zephyr_include_directories(${root}/include ${root}/ports/${port} ${root}/rtos)

file(GLOB sources ${root}/src/*/*.c ${root}/ports/${port}/*.c)
zephyr_library_named(cyclet)
zephyr_library_sources(${sources} start.c)
if(CONFIG_SMP)
  zephyr_include_directories(cores)
  zephyr_library_sources(cores/cores.c)
endif()

if(NOT CONFIG_CYCLET_HOOKS)
  return()
endif()
zephyr_library_sources(hooks.c interrupts.c)
target_include_directories(zephyr_interface BEFORE INTERFACE ${CMAKE_CURRENT_LIST_DIR}/tracing)

# The tracing format is a choice, and Kconfig cannot select from one. So where none is chosen, this
# does what CONFIG_TRACING_USER=y would.
set(tracing ${ZEPHYR_BASE}/subsys/tracing)
if(CONFIG_TRACING_NONE)
  zephyr_compile_definitions(CONFIG_TRACING_USER=1)
  zephyr_include_directories(${tracing}/user)
  zephyr_library_sources(${tracing}/user/tracing_user.c)
  set_source_files_properties(${tracing}/tracing_none.c TARGET_DIRECTORY zephyr
    PROPERTIES HEADER_FILE_ONLY ON)
elseif(NOT CONFIG_TRACING_USER)
  message(FATAL_ERROR "cyclet needs the tracing hooks, but another tracing format is chosen. "
    "Choose none, or set CONFIG_CYCLET_HOOKS=n.")
endif()
