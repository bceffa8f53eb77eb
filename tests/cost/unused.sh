#!/bin/bash
# An image has no code of the features that it does not call, as docs/reference/api.md promises.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# image NAME START: builds and runs a program that starts in this way and reads one region.
image() {
    cat >"$1.c" <<END
#include <cyclet/cyclet.h>
static uint64_t memory[1024];
static const struct cyclet_choice events[] = {{CYCLET_CYCLES, 0, 0}, {CYCLET_LOADS, 0, 0}};
int main(void)
{
    struct cyclet_stats stats;
    if ($2, memory, sizeof memory) < 0)
        return 1;
    CYCLET_BEGIN("a");
    CYCLET_END("a");
    return cyclet_get_nth("a", 0, &stats) < 0;
}
END
    "$root/boards/run" --elf "$1" qemu-m3 -Os "$1.c"
}

# bytes IMAGE FOLDER: the size of the functions that come from that folder of src/.
bytes() {
    arm-none-eabi-nm -lS -td "$1" |
        awk -v from="/src/$2/[^/]*[.]c:" '$3 ~ /[Tt]/ && $0 ~ from { sum += $2 } END { print sum + 0 }'
}

has_names() {
    arm-none-eabi-objcopy -O binary -j .text -j .rodata "$1" flash
    grep -aq l1d-misses flash
}

image one 'cyclet_start_events(events, 1'
image two 'cyclet_start_events(events, 2'
image list 'cyclet_start("cycles,loads"'
"$root/boards/run" --elf everything qemu-m3 -Os "$root/tests/surface/names.c"

echo "a feature is linked only if it is called"
for feature in output tasks watch profile benchmark selftest; do
    (($(bytes everything $feature) > 0)) || fail "a program that calls everything lacks $feature"
    for name in one two list; do
        (($(bytes $name $feature) == 0)) || fail "'$name' links $feature"
    done
done

echo "events by constant link no names"
has_names list || fail "a list should need the names"
for name in one two; do
    ! has_names $name || fail "'$name' links the names"
done

# Both are large beside the rest of src/plan, so each of them at least doubles what comes from it.
echo "they link no parser, and a single one links no planner"
one=$(bytes one plan) two=$(bytes two plan) list=$(bytes list plan)
((2 * one < two && 2 * two < list)) || fail "src/plan gives $one, $two and $list bytes"
