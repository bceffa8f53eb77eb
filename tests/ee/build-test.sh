#!/bin/bash
# build-test.sh FLAG...: builds the whole library and the manual's example for one ABI of the R5900.
set -euo pipefail

root=$(dirname "$(readlink -f "$0")")/../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
"$root/scripts/need" gcc-mipsel-linux-gnu
tools=mipsel-linux-gnu
headers=$($tools-gcc -print-file-name=include)

# P18: the documented example builds.
# shellcheck disable=SC2016 # the backquotes are Markdown's
sed -n '/^```c$/,/^```$/{/^```/!p}' "$root/docs/cpus/ps2-ee.md" >example.c
grep -q cyclet_start example.c

$tools-gcc -march=r5900 -mno-abicalls -fno-pic -mno-llsc -G0 "$@" -std=c11 -ffreestanding \
    -fno-stack-protector -nostdinc -isystem "$headers" -Wall -Wextra -Wconversion -Werror \
    -I "$root/include" -I "$root/ports/ee" -nostdlib -r -o all.o \
    "$root"/src/*/*.c "$root"/ports/ee/*.c example.c

if $tools-nm --undefined-only all.o | grep .; then
    echo "FAILED: the library needs the symbols above"
    exit 1
fi
echo "ok: it needs neither libgcc nor a C library"

# P8: mtps and mtpc are 0x4080c800 with a register in bits 20:16, and sync.p is 0x0000040f.
$tools-objdump -dz all.o | awk '
    after_write && $2 != "0000040f" { print "FAILED: no sync.p after " previous; failed = 1 }
    { after_write = $2 ~ /^40[89].c80.$/; writes += after_write; previous = $0 }
    END { exit failed || !writes }'
echo "ok: sync.p follows every write to the unit"
