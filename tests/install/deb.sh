#!/usr/bin/env bash
# The Debian package, unpacked beside the system's files.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

quietly cpack --config "$built/CPackConfig.cmake" -B "$work"
dpkg-deb --extract cyclet_*.deb unpacked
tool=$work/unpacked/usr/bin/cyclet

echo "the package depends on the libraries that the tool links"
depends=$(dpkg-deb --field cyclet_*.deb Depends)
[[ $depends == *libc6* && $depends == *libglib2.0* && $depends == *libjansson* ]]

echo "its library measures a region, and its tool reads the dump"
consume out -DWAY=package -DFROM="$work/unpacked/usr"
reports "$counted" out/shared

echo "the tool counts a program on QEMU, with no other file"
counts_on_qemu
