#!/bin/bash
# run-test.sh BOARD: checks what boards/run promises on a bare-metal board, without the library.
set -uo pipefail

board=${1:?usage: run-test.sh BOARD}
here=$(dirname "$(readlink -f "$0")")
run=$here/../../boards/run
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/a folder" && cd "$work/a folder" || exit
cp "$here/contract.c" "my program.c"
export CYCLET_BOARD_BARE=1
failures=0

# expect SENTENCE STATUS PATTERN ARGUMENT...: an empty pattern demands an empty standard error.
expect() {
    "$run" "${@:4}" >out 2>err
    local status=$?
    if [[ $status == "$2" && $(<err) =~ ${3:-^$} ]]; then
        echo "ok: $1"
    else
        echo "FAILED: $1 (status $status, wanted $2)"
        cat err
        ((++failures))
    fi
}

check() {
    if "${@:2}"; then
        echo "ok: $1"
    else
        echo "FAILED: $1"
        ((++failures))
    fi
}

printf '%s\n\r\0\xff.' "$board" >console

# This also installs what is missing, which a run would say on standard error.
mapfile -t packages < <("$run" --clang --packages "$board")
"$here/../../scripts/need" "${packages[@]}" || exit

expect "reaching the end of main gives 0, quietly" 0 '' --elf "my image" "$board" "my program.c"
check "the console arrives byte for byte" cmp out console
check "--elf keeps the image" cmp -n 4 "my image" <(printf '\x7fELF')
expect "main's status is the run's" 42 '' "$board" -D RETURN=42 "my program.c"
expect "board_exit gives the low 8 bits" 255 '' "$board" -DEXIT=-1 "my program.c"

expect "a crash is reported with its address" 125 '0x[0-9a-f]+' "$board" -DCRASH "my program.c"
check "a crash leaves only the console on standard output" cmp out console
CYCLET_BOARD_TIMEOUT=2 expect "a hang times out" 124 'timed out' "$board" -DHANG "my program.c"
check "a hang loses none of the console" cmp out console

expect "a compiler error is reported" 126 'does not compile' "$board" -DRETURN=+ "my program.c"
check "a failed build leaves standard output empty" test ! -s out
expect "a missing file is named" 126 'absent\.c' "$board" absent.c
expect "an unknown board lists the known ones" 126 "unknown board.* $board" abacus "my program.c"
check "--list has the board" grep -q "^$board " <("$run" --list)

expect "the user's dialect and warnings stay out of the start-up code" 0 '' \
    "$board" -std=c99 -pedantic-errors -Wall -Wmissing-prototypes -Werror "my program.c"

: >"my settings.h"
expect "a header can be forced in" 0 '' "$board" -include "my settings.h" "my program.c"
printf '#define main renamed\n#define RETURN 3\n' >"my settings.h"
expect "cached objects follow a change in the user's header" 3 '' \
    "$board" -include "my settings.h" "my program.c"

cat >own.c <<'END'
#include <string.h>
static volatile int calls;
size_t strlen(const char *text) { return (size_t)*text; }
void *memset(void *to, int value, size_t size)
{
    for (char *next = to; size--; next++)
        *next = (char)value;
    return calls++, to;
}
char text[8], *volatile place = text;
void *(*volatile sets)(void *, int, size_t) = memset;
int main(void) { return sets(place, ')', 7), (int)strlen(place) + calls + strcmp(place, text); }
END
expect "a program's own string functions win, and do not call themselves" 42 '' "$board" own.c

cat >builtin.c <<'END'
#include <string.h>
int main(void) { int known = strlen("four") == 4; return !__builtin_constant_p(known); }
END
expect "the compiler knows the C library's functions" 0 '' "$board" builtin.c

expect "the C run-time works" 0 '' "$board" "$here/runtime.c"
expect "the C run-time works under LTO" 0 '' "$board" -Os -flto "$here/runtime.c"
pic=(-fPIC)
[[ $board != model-ee ]] || pic=() # its ABI has no such code
expect "it works with -fbuiltin ${pic[*]}" 0 '' "$board" -fbuiltin "${pic[@]}" "$here/runtime.c"

if [[ ${packages[*]} == *picolibc* ]]; then
    for compiler in '' --clang; do
        expect "the C library works ${compiler:+with Clang}" 7 '^to stderr$' \
            $compiler "$board" "$here/libc.c" -lm
        check "it prints to the console" diff out <(printf '%s\n' '1.414 -12 5000000000' 'at exit')
    done
    expect "a failed assertion says where, and traps" 125 '"ERANGE == 0" failed.*libc\.c' \
        "$board" -DFAIL "$here/libc.c"
fi

echo '#include <string.h>
char *volatile text = ""; int main(void) { return (int)strlen(text); }' >needy.c
expect "-nostdlib leaves the C library out" 126 'undefined.*strlen' "$board" -nostdlib needy.c

objects=("$board" -std=c++11 -DFORTY=40 "$here/objects.cpp" "$here/data.S")
if [[ $board == mor1kx ]]; then
    expect "C++ is refused where there is no compiler for it" 126 'without C\+\+' "${objects[@]}"
else
    expect "C++ and assembly files link and run" 42 '' "${objects[@]}"
fi

if [[ " ${packages[*]} " == *" clang "* ]]; then
    expect "the C run-time works with Clang" 0 '' --clang "$board" "$here/runtime.c"
else
    expect "--clang says that it cannot" 126 'Clang cannot' --clang "$board" "my program.c"
fi

if [[ $board == qemu-m55 ]]; then
    expect "the user's ABI replaces the board's" 0 '' "$board" -mfloat-abi=soft "$here/runtime.c"
fi

case $board in
qemu-rv*)
    CYCLET_BOARD_ARGS='-smp 3' expect "other harts are parked" 0 '' "$board" "my program.c"
    check "parked harts do not run main" cmp out console
    CYCLET_BOARD_ARGS='-smp 3' expect "other harts run board_hart on their own stacks" 0 '' \
        "$board" "$here/handlers.c"
    ;;
qemu-m* | mor1kx | cv32e40p | cva6)
    expect "the program's handlers are called" 0 '' "$board" "$here/handlers.c"
    ;;
qemu-74k)
    expect "-EB runs big-endian" 0 '' --elf "my image" "$board" -EB "$here/runtime.c"
    check "-EB makes a big-endian image" cmp -n 6 "my image" <(printf '\x7fELF\1\2')
    ;;
esac

((failures == 0))
