#!/bin/bash
# The figures of `cyclet run`, against known counts and against QEMU's single-step trace.
# shellcheck source=tests/run/support.sh disable=SC2016 # jq has its own variables
source "$(dirname "$0")/support.sh"

counts_are_those_of_the_assembly() {
    for name in m3 rv32 rv64 a64; do
        build $name "$sources"/known.{c,S}
        ends 7
        places_in known | diff - <(
            cat <<'END'
known 1 2120 306 2120 2120
known/leaf 100 800 800 8 8
known/jumps 1 11 3 11 11
known/jumps/leaf 1 8 8 8 8
known/runs_on 1 1003 2 1003 1003
known/runs_on/sizeless 1 1001 1001 1001 1001
END
        )
        [[ $name != m3 ]] || places_in conditional | diff - <(printf '%s\n' \
            'conditional 1 20 12 20 20' 'conditional/leaf 1 8 8 8 8')
        has_no_flags
        adds_up
        agrees_with_trace 'main|known|leaf|jumps'
    done
}

# calls NAME: over all of its places.
calls() { jq --arg name "$1" '[.regions[] | select(.path[-1] == $name).calls] | add' out; }

ordinary_code_is_followed_however_it_is_built() {
    local options
    while read -ra options; do
        echo "${options[*]}"
        build "${options[@]}" "$sources/ordinary.c" -lm
        ends 0
        has console '^root 0.7475'
        has_no_flags
        adds_up
        agrees_with_trace 'main|fibonacci|is_even|is_odd|thrower|between|after|catcher|chooses|compare'
        # Fibonacci's 10th number takes 2 F(11) - 1 calls.
        [[ $(for f in fibonacci is_even is_odd thrower after chooses; do calls $f; done | xargs) == \
            '177 51 50 3 3 8' ]] || fail "wrong calls"
        places_in main >found
        has found '^main/fibonacci 177 ([0-9]+) [0-9]+ \1 \1$'
        has found '^main/catcher/between/thrower/_?longjmp 3 '
        has found '^main/catcher/after 3 '
        has found '^main/qsort/compare '
        has found '^main/printf 1 '
    done <<'END'
m0 -Os
m3 -O0
m4f -Os -flto
m55 -O2
rv32 -Os -msave-restore
rv64 -O2 -mno-relax
a64 -O2 -mbranch-protection=standard
END
}

# The places of `piece` and inside it, with what one call costs. The context is left out.
pieces() { places | sed -En 's|^[^ ]+ [^ ]*/(piece[^ ]*) [0-9]+ [0-9]+ [0-9]+|\1|p' | sort -u; }

kernel() {
    build "$1" -DWAY="$2" "$sources"/{kernel.c,machine.c,switch.S}
    ends 0
    adds_up
}

interrupts_and_other_tasks_are_left_out_of_a_call() {
    for name in m3 rv32 a64; do
        kernel $name alone
        pieces >expected
        (($(wc -l <expected) == 4))
        for way in interrupted preempted cooperating; do
            echo $name $way
            kernel $name $way
            pieces | diff expected -
            places >found
            lacks found unbalanced
            if [[ $way == interrupted ]]; then
                has_no_flags
                has found '^main [^ ]*/job/piece 600 '
            else
                has found '^worker worker/job/piece 100 '
                has found '^worker#2 worker/job/piece 200 '
                has found '^worker#3 worker/job/piece 300 '
            fi
            [[ $way == cooperating ]] ||
                holds '.regions[] | select(.path[-1] == "on_tick") | .context_kind == "handlers" and .calls > 40'
            agrees_with_trace 'piece|leaf|tail|on_tick'
        done
    done
}

run_all
