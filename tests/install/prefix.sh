#!/usr/bin/env bash
# What `make install` leaves.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

quietly cmake --install "$built" --prefix "$work/first"
mv first moved
prefix=$work/moved tool=$work/moved/bin/cyclet
export PKG_CONFIG_LIBDIR
PKG_CONFIG_LIBDIR=$(dirname "$(find "$prefix" -name cyclet.pc)")
libraries=${PKG_CONFIG_LIBDIR%/*}

echo "the man page and completion are installed, and the headers, the tool and pkg-config agree on the version"
grep -q '^\.TH' "$prefix/share/man/man1/cyclet.1"
for script in bash-completion/completions/cyclet.bash fish/vendor_completions.d/cyclet.fish \
    zsh/vendor-completions/_cyclet; do
    grep -q callgrind "$prefix/share/$script"
done
version=$(pkg-config --modversion cyclet)
grep -qF "CYCLET_VERSION \"$version\"" "$prefix/include/cyclet/cyclet.h"
"$tool" --version | grep -qF "$version"

echo "find_package gives a static and a shared library, from a prefix that has been moved"
consume out -DWAY=package -DFROM="$prefix"
reports "$counted" out/static
reports "$counted" out/shared
[[ $(readelf -d out/shared) == *libcyclet.so.0* && $(readelf -d out/static) != *libcyclet* ]]

echo "pkg-config gives the flags for either"
read -ra flags <<<"$(pkg-config --cflags --libs cyclet)"
gcc consumer/*.c "${flags[@]}" -o shared
reports "$counted" env LD_LIBRARY_PATH="$libraries" ./shared
read -ra static <<<"$(pkg-config --static --cflags --libs cyclet)"
gcc -static consumer/*.c "${static[@]}" -o static
reports "$counted" ./static

echo "the static library links into a shared object"
gcc -shared -fPIC consumer/measure.c "$libraries/libcyclet.a" "${flags[@]/-lcyclet/-pthread}" \
    -Wl,-z,text -o libplugin.so
gcc consumer/host.c ./libplugin.so -o plugged
reports "$counted" ./plugged

echo "a compiler without GNU extensions gets plain marks, and their figures say so"
tcc -Wall -Werror "$here/plain.c" consumer/host.c "${flags[@]}" -o plain
reports 'any(.events[]; .samples == 10 and any(.flags[]; . == "approximate"))' \
    env LD_LIBRARY_PATH="$libraries" ./plain

echo "the shared library exports the functions of the public headers, and nothing else"
printf '#include "%s"\n' "$prefix"/include/cyclet/*.h >all.c
gcc "${flags[@]}" -aux-info prototypes -c all.c
{
    sed -En 's|^/\* .*/cyclet/(detail/)?\w+\.h:.*:NC \*/ extern [^(]*\b(\w+) \(.*|\2|p' prototypes
    printf '%s\n' cyclet_linux_peek __cyg_profile_func_{enter,exit}
} | sort -u >declared
nm -D --defined-only -j "$libraries/libcyclet.so" | sort | diff declared -

echo "the tool counts a program on QEMU, with no other file"
counts_on_qemu
