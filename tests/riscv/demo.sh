#!/bin/bash
# In the demo's first table on cva6, the walks run alike and cache misses explain their CPI.
set -euo pipefail

output=$("$(dirname "$0")/../../examples/demo/run" cva6)
echo "$output"
awk '
    function demand(right, what) {
        if (!right) {
            print "FAIL " what
            failed = 1
        }
    }
    NR == 2 { demand($3 $4 $5 $6 == "cyclesinstructionsl1d-missescpi", "the columns are as expected") }
    NF == 7 && !($2 in cycles) { cycles[$2] = $4; ran[$2] = $5; misses[$2] = $6; cpi[$2] = $7 }
    END {
        each = (cycles["columns"] - cycles["rows"]) / (misses["columns"] - misses["rows"])
        demand(ran["rows"] == ran["columns"], "the walks run the same instructions")
        demand(misses["rows"] <= 128 * 128 / 4 + 8, "rows miss at most once in a line of four")
        demand(misses["columns"] > 3 * misses["rows"], "columns miss most of the time")
        demand(cpi["columns"] > 1.5 * cpi["rows"], "so their CPI is higher")
        demand(each >= 8 && each <= 16, "a miss costs the 8 cycles of memory and the way there")
        exit failed
    }' <<<"$output"
