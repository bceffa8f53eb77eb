#!/bin/bash
# In the demo's first table, the walks load alike and stalls explain why one takes longer.
set -euo pipefail

output=$("$(dirname "$0")/../../examples/demo/run" mor1kx)
echo "$output"
awk '
    function demand(right, what) {
        if (!right) {
            print "FAIL " what
            failed = 1
        }
    }
    { demand(length <= 80, "line " NR " fits 80 columns") }
    NR == 2 { demand($3 $4 $5 == "cyclesloadsmemory-stalls", "the columns are as expected") }
    NF == 7 && !($2 in cycles) { cycles[$2] = $4; loads[$2] = $5; stalls[$2] = $6 }
    END {
        slower = cycles["columns"] - cycles["rows"]
        stalled = stalls["columns"] - stalls["rows"]
        demand(loads["JSON"] >= 140, "the parser loads each of the 140 or more characters")
        demand(loads["rows"] >= 128 * 128, "a walk loads each element")
        demand(loads["rows"] == loads["columns"], "the walks load alike")
        demand(cycles["columns"] > 2 * cycles["rows"], "columns take over twice as long")
        demand(stalled > 0.95 * slower && stalled < 1.05 * slower, "stalls are the difference")
        exit failed
    }' <<<"$output"
