#!/bin/bash
# compile.sh fails on each way in which a new block can be wrong, or can escape it.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# page FILE LANGUAGE LINE...: a page with a sound C++ block, and then this one, from its line 4.
page() {
    mkdir -p "$(dirname "$work/$1")"
    printf '%s\n' '```cpp' 'cyclet::scope timed("a");' '```' "\`\`\`$2" "${@:3}" '```' >"$work/$1"
}

# refused WHAT PATTERN FILE LANGUAGE LINE...
refused() {
    echo "$1 fails"
    page "${@:3}"
    ! "$here/compile.sh" "$work/$3" >"$work/log" 2>&1 || return 1
    grep -Eq "$2" "$work/log" || { cat "$work/log" && return 1; }
}

echo "a sound page passes"
page new.md c 'cyclet_reset(NULL);'
"$here/compile.sh" "$work/new.md" | grep '^2 blocks'

refused "a wrong call" 'new.md:5:.*too few arguments' new.md c 'cyclet_print(uart_write);'
refused "a wrong call in a function" 'new.md:7:.*cyclet_pol' new.md c 'void f(void)' '{' \
    '    cyclet_pol();' '}'
refused "a missing header" 'implicit.*cyclet_span_end' new.md c '#include <cyclet/cyclet.h>' \
    'cyclet_span_end("a");'
refused "a wrong lock" 'implicit.*mask' new.md c '#define CYCLET_LOCK() mask()' \
    '#define CYCLET_UNLOCK(key) (void)(key)'
refused "C with no language" 'new.md:4: this looks like C' new.md '' 'cyclet_poll();'
refused "an unknown language" "new.md:4: .*'c\\+\\+'" new.md c++ 'cyclet_poll();'
refused "a CPU's page with no board" "name this CPU's board" cpus/z80.md c 'cyclet_poll();'
