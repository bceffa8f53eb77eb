#!/bin/bash
# workflow.sh BUILD: runs the gate on cycles at the end of docs/ci.md, on a project whose filter walks
# a matrix.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
built=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

mkdir -p cyclet base/bench base/src
ln -s "$root/boards" cyclet/boards
ln -s "$built" cyclet/build
cp "$root/tests/docs/project/firmware.c" base/bench
cp "$root/tests/docs/project/filter.c" base/src
cp -r base/bench base/src .

mapfile -t steps < <(grep -E 'cyclet/(boards/run|build/cyclet) ' "$root/docs/ci.md")

job() {
    local step
    : >summary
    for step in "${steps[@]}"; do
        sh -ec "$step" >>summary || return
    done
}

echo "the job passes a change that costs nothing"
job
grep -q 'within the limits' summary

echo "it fails one that makes the same loads in an order that misses the cache"
sed -i 's/matrix\[i\]\[j\]/matrix[j][i]/' src/filter.c
status=0
job || status=$?
((status == 1))
grep -Eq 'filter \| cycles .*FAIL' summary
