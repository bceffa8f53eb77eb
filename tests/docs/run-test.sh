#!/bin/bash
# Builds and runs each whole program in the given page, on qemu-rv32. A page with none fails.
set -euo pipefail
root=$(dirname "$(readlink -f "$0")")/../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

awk -v to="$work/" '/^```c$/ { file = to NR ".c"; next } /^```/ { file = "" } file { print > file }' "$1"
mapfile -t programs < <(grep -l '^int main' "$work"/*.c)
((${#programs[@]}))
for program in "${programs[@]}"; do
    echo "the program at line $(basename "$program" .c) of $1"
    "$root/boards/run" qemu-rv32 -Wall -Wextra -Werror "$program" >/dev/null
done
