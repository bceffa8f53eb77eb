# Reads a disassembly with line numbers, then QEMU's log of each instruction. Prints the last run
# from each label from_NAME to its to_NAME.
function address(hex) { sub(/^ *0*/, "", hex); sub(/:$/, "", hex); return hex }

FILENAME == ARGV[1] {
    if (match($0, /<from_[a-z]+>:$/)) from[address($1)] = substr($0, RSTART + 6, RLENGTH - 8)
    if (match($0, /<to_[a-z]+>:$/)) to[address($1)] = 1
    if (match($0, /[^\/]+\.[ch]:[0-9]+/)) line = substr($0, RSTART, RLENGTH)
    if (split($0, part, "\t") > 1 && part[1] ~ /:$/) {
        sub(/ *[<#@] .*| <.*/, "", part[3])
        text[address(part[1])] = sprintf("%-8s %-34s %s", part[2], part[3], line)
    }
    next
}

# An instruction that touches a device is begun, abandoned and logged again.
/^Trace/ {
    split($0, part, "/")
    at = address(part[2])
    if (at == before) next
    before = at
    if (at in to) open = ""
    if (at in from) {
        open = from[at]
        if (!(open in runs)) order[++names] = open
        runs[open] = ""
        count = 0
    }
    if (open != "") runs[open] = runs[open] sprintf("%4d  %s\n", ++count, text[at])
}

END { for (i = 1; i <= names; i++) printf "%s\n%s\n", order[i], runs[order[i]] }
