# Reads the budget, whose lines are "row figure most", and then the figures, whose lines are
# "row level figure value". `asked` has the rows that were to be measured.
/^#/ || !NF { next }
FILENAME == ARGV[1] { ceiling[$1, $2] = $3; next }
NF != 4 || $4 !~ /^[1-9][0-9]*$/ { print "not a figure: " $0; failed = 1; next }
{
    shown[$1, $3] = (($1, $3) in worst) ? shown[$1, $3] "/" $4 : $4
    if ($4 + 0 > worst[$1, $3] + 0) worst[$1, $3] = $4
    measured[$1] = 1
}

function table(title, names,    columns, n, r, c, line) {
    n = split(names, columns)
    line = sprintf("%-16s", "")
    for (c = 1; c <= n; c++) line = line sprintf("  %12s", columns[c])
    title = title "\n" line "\n"
    for (r = 1; r <= count; r++) {
        if (!((rows[r], columns[1]) in shown)) continue
        line = sprintf("%-16s", rows[r])
        for (c = 1; c <= n; c++)
            line = line sprintf("  %12s", (rows[r], columns[c]) in shown ? shown[rows[r], columns[c]] : "-")
        printf "%s%s\n", title, line
        title = ""
    }
    if (title == "") print ""
}

END {
    count = split(asked, rows)
    table("Instructions at -Os/-O2 (cycles where the row says so)",
          "pair interrupted handler switch-3 switch-30 poll masked masked-ticks")
    table("Instructions for an empty pair, among that many siblings in random order",
          "among-10 among-1000")
    table("With a timeline: instructions for a pair, and bytes of log", "recorded log-100-events")
    table("Bytes of stack at -Os/-O2", "stack-mark stack-start stack-print stack-dump")
    table("Bytes at -Os", "flash flash-dump flash-tasks flash-timeline flash-readme ram-region ram-fixed")
    for (r = 1; r <= count; r++) {
        wanted[rows[r]] = 1
        if (rows[r] in measured) continue
        print "no figure for " rows[r]
        failed = 1
    }
    for (key in ceiling) {
        split(key, part, SUBSEP)
        if (!(part[1] in wanted) || (key in shown && worst[key] + 0 <= ceiling[key] + 0)) continue
        printf "over budget: %s %s is %s, not at most %s\n", part[1], part[2],
               key in shown ? worst[key] : "missing", ceiling[key]
        failed = 1
    }
    exit failed
}
