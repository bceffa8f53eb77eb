#!/bin/bash
# board.sh PROGRAMS BOARD: from firmware to report.
# shellcheck source=tests/tool/support.sh
source "$(dirname "$0")/support.sh"
name=$2

the_tools_figures_equal_the_librarys() {
    board "$name" "$here/firmware.c" >log || fail "$(cat log)"
    agrees log false
    quietly report --format json log
    holds '[.regions[] | [.path, .context, .calls]] == [[["fft"], "main", 12], [["frame"], "main", 12],
        [["frame", "fft"], "main", 12], [["frame", "déjà vu, *100%*"], "main", 12]]'
    holds '.clock_hz == 4294967419 and (.label | endswith("spelt out, to need a second line"))'
    quietly list "$(jq -r .cpu out)"
}

run_all
