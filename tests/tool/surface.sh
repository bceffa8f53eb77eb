#!/bin/bash
# What scripts rely on. A line of surface.txt is never changed or removed.
# shellcheck source=tests/tool/support.sh
source "$(dirname "$0")/support.sh"

# keys COMMAND: the keys in `out`, each after those around it. NAME stands for an event or metric.
keys() {
    jq -r --arg command "$1" '
        def named: IN("events", "metrics", "metric_flags", "stalls");
        paths | select(last | strings) | . as $path
        | [range(length) | if $path[.] | type == "number" then "[]"
            elif . > 0 and ($path[. - 1] | named) then ".NAME" else "." + $path[.] end]
        | "\($command) json \(add)"' out
}

# choices COMMAND OPTION
choices() {
    gives 2 "$1" "$2" '?'
    sed "s/.* takes //; s/ here.*//; s/, \| or /\n/g" err | sed "s/^/$1 $2 /"
}

# A sample in a program that has the library's landmarks, and line numbers.
with_lines() {
    echo 'int cyclet_image_constant, cyclet_image_variable; void cyclet_careful(void) {}' >program.c
    cc -g -static -nostdlib -Wl,-e,cyclet_careful program.c -o program
    heading
    nm -t d program | awk '{ at[$3] = $1 + 0 } END {
        print "image,code=" at["cyclet_careful"] ",constant=" at["cyclet_image_constant"] \
            ",variable=" at["cyclet_image_variable"]
        print "place,p=1,kind=0,name=main\nsample,p=1,n=1,at=" at["cyclet_careful"]
        print "sampling,event=timer,period=1,n=1" }'
}

surface() {
    local command seed option
    for seed in records samples tasks; do forge <"$here/corpus-log/$seed"; done >log
    quietly report --merge --format json log "$sample"
    keys report
    sed '1,/^$/d' "$here/corpus-log/timeline" | forge >log # the dump, without the flush before it
    quietly report --format json log
    keys report
    forge <"$here/corpus-log/lines" >log
    quietly report --format json log
    keys report
    with_lines | forge >log
    quietly report --elf program --format json log
    keys report
    quietly report --format csv "$sample"
    sed -n '1s/^/report csv /p' out
    quietly diff --format json "$sample" "$sample"
    keys diff
    { heading | sed '1s/$/,causes=2/' && region 1 late 1 50 '' flags=8; } | forge >log
    quietly report --format json log
    keys report
    quietly diff --format json log log
    keys diff
    quietly plan --format json cv32e40p cycles,l1d-misses,apu_wb
    keys plan
    choices report --sort
    choices top --sort
    for command in report diff check plan; do
        choices $command --format
    done
    for command in report diff check plan run top; do
        for option in $(cyclet $command --help | grep -oP '^  \K--[a-z-]+'); do
            gives 2 $command "$option"
            lacks err 'Unknown option'
            echo "$command $option"
        done
    done
}

options_and_keys_are_those_that_were_released() {
    surface >found
    sort -u found | diff -u "$here/surface.txt" -
}

the_manual_has_every_key() {
    local key
    grep -oP ' json .*\.\K[a-z_0-9]+$' "$here/surface.txt" | sort -u >names
    while read -r key; do has "$root/docs/reference/json.md" "\`$key\`"; done <names
}

the_fuzzer_has_a_seed_of_every_record() {
    local type
    sed -n '/^## Records/,$p' "$root/docs/reference/dump-format.md" | grep -oP '^\| `\K\w+' | grep -vx end >types
    cat "$here"/corpus-log/* >seeds
    while read -r type; do has seeds "^$type,"; done <types
}

run_all
