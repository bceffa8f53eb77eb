#!/bin/bash
# links.sh [PAGE...]: every link between pages leads to a file, and to a heading if it names one.
# With no pages it takes them all, and also the paths of pages that the sources mention.
set -euo pipefail
shopt -s globstar
root=$(realpath "$(dirname "$0")/../..")
status=0

# The anchors that GitHub gives a page's headings.
anchors() {
    # shellcheck disable=SC2016 # Markdown's fences
    sed -n '/^```/,/^```/d; s/^#\+ //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd 'a-z0-9_\n-'
}

broken() {
    echo "$1: $2 leads nowhere" >&2
    status=1
}

if ((!$#)); then
    set -- "$root"/*.md "$root"/docs/**/*.md
    while IFS=: read -r file page; do
        [[ -e $root/$page ]] || broken "$file" "$page"
    done < <(cd "$root" && grep -rIoE '\bdocs/[a-z0-9/-]+\.md' \
        bench boards examples include ports rtos src tests tool zephyr)
fi

for page; do
    while IFS='#' read -r path anchor; do
        file=${path:+$(dirname "$page")/$path}
        file=${file:-$page}
        if [[ ! -e $file ]] || { [[ $anchor ]] && ! grep -qxF "$anchor" <(anchors "$file"); }; then
            broken "$page" "$path${anchor:+#$anchor}"
        fi
    done < <(grep -oP '\]\(\K(?!https?:)[^)]+' "$page")
done
exit "$status"
