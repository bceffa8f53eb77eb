#!/bin/bash
# examples/profile, on the RTL of cv32e40p.
# shellcheck source=tests/sampling/support.sh
source "$(dirname "$0")/support.sh"

example() { CYCLET_TOOL=$programs/tool-cyclet "$root/examples/profile/run" "$1" --format json >out; }

samples_land_in_the_decoder() {
    example samples
    holds '.sampling[0] | .samples > 500 and .dropped == 0 and
        ([.lines[] | select(.file | endswith("stb_image.h")) | .share] | add > 0.7)'
}

the_decoder_has_a_call_tree_with_no_marks() {
    example functions
    holds '.unbalanced == 0 and .unrecorded == 0 and .regions[0].path == ["png_decode"]'
    holds 'any(.regions[]; .path[-1] == "stbi__parse_png_file" and .calls == 1)'
    holds '([.functions[].self] | add) == .regions[0].events.cycles.total'
}

run_all
