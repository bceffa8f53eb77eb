#!/bin/bash
# An image with one region has no code of the features that it does not use.
set -euo pipefail
root=$(dirname "$(realpath "$0")")/../..
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# files FLAG...: the source files that have a function or a table in the image.
files() {
    "$root/boards/run" --elf "$work/image" qemu-m3 -Os -DREGIONS=1 "$@" "$root/bench/probe/size.c" >/dev/null
    arm-none-eabi-nm -l "$work/image" | sed -En 's|.*/src/(\w+)\.c:[0-9]+$|\1|p' | sort -u
}

small=$(files)
large=$(files -DBY_NAME -DPRINT)
status=0

for file in plan groups rotate list term names print; do
    grep -qx $file <<<"$large" || { echo "a printed list should need $file.c" && status=1; }
    ! grep -qx $file <<<"$small" || { echo "one region links $file.c" && status=1; }
done
for file in task switch handler traffic account span merge load histogram watch sample functions dump; do
    [[ -f $root/src/$file.c ]]
    ! grep -qx $file <<<"$small"$'\n'"$large" || { echo "$file.c is linked, and not used" && status=1; }
done
exit $status
