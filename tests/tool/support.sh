# For the tool's test scripts, whose first argument is the folder of the test programs. A test is a
# function whose name is a sentence; run_tests runs each in a folder of its own.
# shellcheck shell=bash disable=SC2034 # the scripts use these

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$here/../..
programs=$(cd "$1" && pwd)
sample=$here/version-1.log
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C.UTF-8 G_SLICE=always-malloc G_DEBUG=fatal-criticals
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99

cyclet() { "$programs/tool-cyclet" "$@"; }
forge() { "$programs/tool-forge"; }

fail() {
    echo "$*" >&2
    tail -n 20 out err >&2 2>/dev/null
    exit 1
}

# gives STATUS ARGUMENT...: runs the tool, into the files out and err.
gives() {
    local status=0
    cyclet "${@:2}" >out 2>err || status=$?
    ((status == $1)) || fail "cyclet ${*:2} gave $status, not $1"
}

# The same for a run that must succeed and say nothing.
quietly() {
    gives 0 "$@"
    [[ ! -s err ]] || fail "cyclet $* wrote to standard error"
}

has() { grep -qE -- "$2" "$1" || fail "$1 lacks /$2/"; }
lacks() { ! grep -qE -- "$2" "$1" || fail "$1 has /$2/"; }
holds() { jq -e "$@" out >/dev/null || fail "not true of the JSON: ${*: -1}"; }

# Records to forge. Regions count cycles, in main.
# shellcheck disable=SC2120 # the CPU is optional
heading() {
    printf '%s\n' "begin,cpu=${1:-mor1kx},passes=1" event,e=0,name=cycles,portable=cycles \
        context,c=0,kind=0,name=main
}

# region NUMBER NAME CALLS TOTAL [FIELDS OF THE REGION] [FIELDS OF THE COUNT]
# Of two fields with one key the reader takes the first, so the last argument can override.
region() {
    local mean=$(($4 / $3))
    echo "region,r=$1,c=0,${5:+$5,}calls=$3,name=$2"
    echo "count,${6:+$6,}r=$1,e=0,n=$3,total=$4,self=$4,min=$mean,max=$mean,last=$mean"
}

# one_sample CPU EVENT ADDRESS COUNT
one_sample() {
    heading "$1"
    printf '%s\n' place,p=1,kind=0,name=main "sample,p=1,at=$3,n=$4" "sampling,event=$2,period=9,n=$4"
}

escaped() { printf %s "$1" | od -An -v -tx1 | tr -d '\n' | tr ' ' %; }

# board BOARD FILE...: runs a program that may use check.h, and leaves it in `image`.
# The flags are those of the other board tests, so that the compiled library is shared.
board() {
    local support
    support=$(cd "$here/../support" && pwd)
    "$root/boards/run" --elf image "$1" -Wall -Wextra -Werror -I"$support" "${@:2}" "$support/check.c"
}

# browse SCRIPT: opens `out`, and leaves what the script says in `said`.
browse() {
    cat - out >page.html <<'END'
<!DOCTYPE html><script>const said = []; onerror = (message) => void said.push("error: " + message);</script>
END
    cat >>page.html <<END
<script>{
  const say = (...words) => said.push(words.join(" "));
  const all = (selector) => [...document.querySelectorAll(selector)];
  const column = (title) => {
    const heading = all("#regions th").find((each) => each.firstChild.textContent === title);
    return Object.assign(all("#regions tbody tr").map((row) => row.cells[heading.cellIndex].textContent), { heading });
  };
  const press = (words) => all("button").find((each) => each.textContent === words).click();
  const box = (name) => all("#flame button").find((each) => each.textContent === name);
  const width = (name) => box(name) ? Math.round(100 * box(name).offsetWidth / box("all").offsetWidth) : "none";
  $1
  document.documentElement.textContent = "\n" + said.join("\n") + "\n";
}</script>
END
    # Chromium's sandbox cannot start as root or in most containers, and the page is our own.
    HOME=$PWD timeout 120 chromium --headless --no-sandbox --disable-gpu --user-data-dir=profile \
        --disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' \
        --dump-dom "file://$PWD/page.html" 2>browser.log | sed '1,/<html/d; $d' >said
}

run_tests() {
    local test status=0
    for test; do
        mkdir "$scratch/$test"
        (
            set -eo pipefail
            cd "$scratch/$test"
            "$test"
        )
        # shellcheck disable=SC2181 # a subshell that is a condition would ignore set -e
        if (($? == 0)); then echo "ok: ${test//_/ }"; else echo "FAILED: ${test//_/ }" && status=1; fi
    done
    return $status
}

# The calling script's functions that have a sentence for a name. ONLY=pattern picks some.
sentences() { grep -oE '^[a-z0-9]+(_[a-z0-9]+){3,}\(\)' "$0" | tr -d '()' | grep -E "${ONLY:-}"; }

run_all() {
    local tests
    mapfile -t tests < <(sentences)
    ((${#tests[@]})) && run_tests "${tests[@]}"
}

# agrees LOG TASKS: the report of firmware.c's log has just the figures that the firmware printed.
agrees() {
    quietly report --flat --format json "$1"
    jq -r --argjson tasks "$2" -f "$here/firmware.jq" out | sort >reported
    grep -a '^= ' "$1" | sort | diff - reported || fail "the tool and the library differ"
}
