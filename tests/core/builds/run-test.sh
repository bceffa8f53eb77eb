#!/usr/bin/env bash
# run-test.sh COMPILER LIBRARY: checks the public headers, and the marks on this machine, with that
# compiler. LIBRARY is the libcyclet.a for Linux.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
root=$here/../../..
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

c=("$1" -x c -std=c99)
cxx=("$1" -x c++ -std=c++11 -fno-exceptions)
flags=(-pedantic -Wall -Wextra -Wconversion -Wshadow -Wundef -Werror
    -I"$root/include" -I"$root/ports/linux")
library=$2

runs() {
    echo "the marks work with: $*"
    local libraries=(-x none "$library" -pthread -ldl)
    [[ $* != *-DCYCLET_ENABLED=0* ]] || libraries=() # such marks need no library
    "$@" "${flags[@]}" "$here/site.c" "${libraries[@]}" -o "$work/site"
    "$work/site"
}

for header in "$root"/include/cyclet/*.h; do
    echo "${header##*/} compiles alone, twice over, as C99 and as C++11"
    printf '#include <cyclet/%s>\n' "${header##*/}" "${header##*/}" >"$work/twice.c"
    echo 'extern int not_empty;' >>"$work/twice.c"
    "${c[@]}" "${flags[@]}" -fsyntax-only "$work/twice.c"
    "${cxx[@]}" "${flags[@]}" -fsyntax-only "$work/twice.c"
done

for level in -O0 -O2; do
    runs "${c[@]}" $level -fPIE -pie
    runs "${c[@]}" $level -fPIC -pie
    runs "${c[@]}" $level -fno-pic -no-pie
    runs "${cxx[@]}" $level -fPIC -pie
    runs "${c[@]}" $level -DCYCLET_ENABLED=0
    runs "${cxx[@]}" $level -DCYCLET_ENABLED=0
done
runs "${c[@]}" -O2 -flto

# A copy of the 1 KB objects takes a loop or a call, and so more than 24 bytes of code.
for level in -O0 -O2 "-O2 -DCYCLET_ENABLED=0"; do
    for language in c cxx; do
        echo "CYCLET_KEEP takes any value and copies none: $language $level"
        declare -n compile=$language
        # shellcheck disable=SC2086 # a level may be two options
        "${compile[@]}" $level "${flags[@]}" "$here/keep.c" -o "$work/keep"
        "$work/keep"
        [[ $level == -O0 ]] || nm -S -t d "$work/keep" |
            awk '/in_place/ { seen++; if ($2 > 24) { print; bad = 1 } } END { exit bad || seen < 6 }'
    done
done

echo "the marks compile with no floating-point registers, and in the large code model"
printf '#include <cyclet/cyclet.h>\nvoid f(void) { CYCLET_SCOPE("s"); }\n' >"$work/scope.c"
for option in -mgeneral-regs-only -mcmodel=large; do
    "${c[@]}" "${flags[@]}" -O2 -fPIC $option -c "$work/scope.c" -o "$work/code.o"
done

echo "with CYCLET_ENABLED=0, marked code compiles to the same bytes as unmarked code"
grep -vE '^ +(CYCLET_(BEGIN|END|SCOPE|PAUSE|RESUME|FORGET)|cyclet_poll)\(' "$here/site.c" |
    sed 's/CYCLET_KEEP/(void)/' >"$work/unmarked.c"
for source in "$here/site.c" "$work/unmarked.c"; do
    "${c[@]}" -O2 -DCYCLET_ENABLED=0 -I"$root/include" -c "$source" -o "$work/code.o"
    objcopy -O binary -j '.text*' "$work/code.o" "$work/${source##*/}.bin"
done
test -s "$work/site.c.bin"
cmp "$work/site.c.bin" "$work/unmarked.c.bin"
