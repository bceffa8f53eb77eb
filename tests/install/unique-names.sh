#!/bin/bash
# scripts/amalgamate pastes src/ and a port into one file, so no two of their files may have a private
# name in common. The compiler would not always say so: two static variables can become one.
set -euo pipefail
cd "$(dirname "$0")/../.."

# Prints "NAME FILE" for statics, what macros define, tags, typedefs and enumerators. The formatter
# starts each declaration at file scope in the first column. A macro named DEFINE_ builds names from
# its first argument, which is then no name itself.
private_names() {
    local file
    for file; do
        sed -En -e 's/__attribute__\(\(.*\)\) //' \
            -e 's/^(([A-Z_]+ )?static|CYCLET_INLINE|typedef) [^(=[;]*\(\*(\w+)\).*/\3/p;t' \
            -e 's/^(([A-Z_]+ )?static|CYCLET_INLINE|typedef) [^(=[;]*\b(\w+) ?[(=[;].*/\3/p;t' \
            -e 's/^(static )?(const )?(struct|union|enum) (\w+) \{.*/\4/p' \
            -e '/^[A-Z_]+\(cyclet_/d' -e '/^(CYCLET|DEFINE)_/!s/^[A-Z_]+\(([a-z]\w*),.*/\1/p' \
            -e 's/^\} \**(\w+).*/\1/p' \
            -e '/^enum .*\{$/,/^\}/s/^    ([A-Z]\w*).*/\1/p' "$file" | sort -u | sed "s|\$| $file|"
    done
}

core=$(private_names src/*/*.c)
[[ $core == *'function_hooks src/profile/functions.c'* ]] # it does find names

shared=$(for port in ports/*/cyclet_port.h examples/port/cyclet_port.h; do
    { echo "$core" && private_names "${port%/*}"/*.c; } |
        awk '{ files[$1] = files[$1] " " $2; count[$1]++ }
            END { for (name in count) if (count[name] > 1) print name ":" files[name] }'
done | sort -u)
if [[ $shared ]]; then
    printf 'FAILED: give each of these a name of its own:\n%s\n' "$shared"
    exit 1
fi
