#!/bin/bash
# Builds the ESP-IDF component under a stand-in for ESP-IDF's one command, and runs esp32.c with it.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
root=$(realpath "$here/../..")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

echo "idf_component.yml has the library's version"
grep -qF "CYCLET_VERSION $(sed -n 's/^version: //p' "$root/idf_component.yml")" \
    "$root/include/cyclet/cyclet.h"

echo "the component names its files, also when it is read as a script"
cat >list.cmake <<'END'
set(ESP_PLATFORM 1)
function(idf_component_register)
  cmake_parse_arguments(arg "" "" "SRCS;INCLUDE_DIRS;LDFRAGMENTS" ${ARGN})
  if(arg_UNPARSED_ARGUMENTS OR NOT EXISTS ${ROOT}/${arg_LDFRAGMENTS})
    message(FATAL_ERROR "bad arguments: ${ARGN}")
  endif()
  list(TRANSFORM arg_INCLUDE_DIRS PREPEND -I${ROOT}/)
  string(REPLACE ";" "\n" lines "${arg_INCLUDE_DIRS};${arg_SRCS};")
  file(WRITE arguments ${lines})
endfunction()
include(${ROOT}/CMakeLists.txt)
END
cmake -DROOT="$root" -P list.cmake
mapfile -t component <arguments

echo "with only the SDK's own settings, it counts with the chip's registers"
echo '#define CONFIG_IDF_TARGET_ESP32C3 1' >sdkconfig.h
CYCLET_BOARD_BARE=1 "$root/boards/run" --elf image qemu-rv32 -UCYCLET_RISCV_QEMU -DESP_PLATFORM \
    -Wall -Wextra -Werror -g1 -I. -I"$root/tests/support" "${component[@]}" \
    "$here/esp32.c" "$here/trap.c" "$root/tests/support/check.c"

echo "and touches no standard counter, as the chip traps on those"
riscv64-unknown-elf-objdump -d -M no-aliases image | sed '/<on_trap>:/,/^$/d' >code
if grep -E ',(mcycle|minstret|mhpm[a-z0-9]+|mcountinhibit)h?,' code; then
    exit 1
fi
