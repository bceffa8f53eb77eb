# For the tests of `cyclet run`, on top of the tool's own support.
# shellcheck shell=bash disable=SC2016 # jq has its own variables
# shellcheck source=tests/tool/support.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tool/support.sh"
sources=$root/tests/run
# shellcheck source=tests/run/targets.sh
source "$sources/targets.sh"

# ends STATUS OPTION...: runs program.elf, and leaves its report as JSON in `out`. What the program
# and the command wrote is in `console` and `said`.
ends() {
    gives "$1" run --machine "$machine" --output log program.elf "${@:2}"
    mv out console
    mv err said
    quietly report --format json log
}

# Each place as a line: context, path, calls, total, self, min, max and any flags.
places() {
    jq -r '.regions[] | .events.instructions as $n | [.context, (.path | join("/")), .calls,
        $n.total, $n.self, $n.min, $n.max] + $n.flags | map(tostring) | join(" ")' out
}

# The same for main and what is inside it, with paths from there.
places_in() { places | sed -n "s|^main \([^ ]*/\)\?\($1[/ ]\)|\2|p"; }

counted() { jq '[.regions[].events.instructions.self] | add' out; }

has_no_flags() { holds '[.regions[].events.instructions.flags[]] == []'; }

# A total is a self count and the totals inside, but for calls that recursion has folded.
adds_up() {
    holds '([.regions[] | select(.path | length == 1) | .events.instructions.total] | add) ==
        ([.regions[].events.instructions.self] | add)'
}

# Runs program.elf one instruction at a time with no plugin, and compares: the sum, and each
# function that matches the pattern. QEMU names functions itself. It logs an instruction that it then
# puts off, for a timer or to run it again as a block's last, and says so in the next line.
agrees_with_trace() {
    timeout 120 "${bare[@]}" -icount shift=0,sleep=off -kernel program.elf \
        -singlestep -d exec,nochain -D trace >/dev/null 2>&1 || true
    awk '/^Trace/ { all++; n[name = $5]++ }
         /^Stopped execution|^cpu_io_recompile/ { all--; n[name]-- }
         END { print "(all)", all; for (name in n) print name, n[name] }' trace |
        grep -E "^(\(all\)|$1) " | sort >traced
    rm trace
    jq -r '[.regions[] | {name: .path[-1], self: .events.instructions.self}]
        | "(all) \(map(.self) | add)", (group_by(.name)[] | "\(.[0].name) \(map(.self) | add)")' out |
        grep -E "^(\(all\)|$1) " | sort | diff traced - || fail "the trace differs, on $machine"
}
