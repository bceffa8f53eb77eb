# Reads the budget, then the figures; each line is "row figure value".
/^#/ || !NF { next }
FILENAME == ARGV[1] { ceiling[$1, $2] = $3; next }
{
    if (!($1 in seen)) rows[seen[$1] = ++count] = $1
    value[$1, $2] = $3
    if ($2 == "minimum") value[$1, "ratio"] = sprintf("%.1f", value[$1, "outermost"] / $3)
}

function table(title, names,    columns, n, r, c, any, line) {
    n = split(names, columns)
    line = sprintf("%-16s", "")
    for (c = 1; c <= n; c++) line = line sprintf("  %6s", columns[c])
    title = title "\n" line "\n"
    for (r = 1; r <= count; r++) {
        if (!((rows[r], columns[1]) in value)) continue
        line = sprintf("%-16s", rows[r])
        for (c = 1; c <= n; c++)
            line = line sprintf("  %" (length(columns[c]) > 6 ? length(columns[c]) : 6) "s",
                                (rows[r], columns[c]) in value ? value[rows[r], columns[c]] : "-")
        printf "%s%s\n", title, line
        title = ""
    }
    if (title == "") print ""
}

END {
    table("Instructions at -O2 (cycles where the row says so)",
          "outermost nested minimum ratio family poll tick handler switch")
    table("Instructions for a pair, with that many siblings taken in turn",
          "outermost-10 outermost-100 outermost-1000 nested-10 nested-100 nested-1000")
    table("The longest stretch with interrupts masked, first calls included",
          "masked masked-outermost-10 masked-outermost-100 masked-outermost-1000")
    table("Bytes: flash and RAM for cycles alone at -Os; stack at -O2",
          "flash flash-printed flash-by-name flash-region ram-region fixed-ram stack")
    for (key in ceiling) {
        split(key, part, SUBSEP)
        if (!(part[1] in seen) || (key in value && value[key] + 0 <= ceiling[key] + 0)) continue
        printf "over budget: %s %s is %s, not at most %s\n", part[1], part[2],
               key in value ? value[key] : "missing", ceiling[key]
        failed = 1
    }
    exit failed
}
