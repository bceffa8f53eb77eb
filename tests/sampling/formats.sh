#!/bin/bash
# Samples in every format.
# shellcheck source=tests/sampling/support.sh
source "$(dirname "$0")/support.sh"

forged() {
    heading
    region 0 frame 1 1000
    printf '%s\n' image,code=1,constant=2,variable=3 place,p=1,kind=0,name=main \
        sample,p=1,at=16,n=10 place,p=2,in=1,name=frame sample,p=2,at=16,n=20 \
        sample,p=2,at=32,n=70 "sampling,event=l1d-misses,period=50,n=100$1"
}

the_hottest_function_and_line_are_in_every_format() {
    local line
    line=split.c:$(line_of split.c 'SPINNER(seventy')
    sampled qemu-m3 "$sampling/split.c"
    quietly report --elf elf log
    has out "^ *(6[7-9]|7[0-2])\.[0-9]% +[0-9]+ +seventy +$line\$"
    quietly report --elf elf --format markdown log
    has out "\| seventy +\| $line"
    quietly report --elf elf --format csv log
    has out ',\(functions\),seventy,samples:timer,,1[0-9]{3},,,,,,(6[7-9]|7[0-2])\.[0-9]+%,$'
    has out ",\(lines\),\"seventy at .*$line\","
    quietly report --elf elf --format folded log
    has out "^rounds;seventy;$line 1[0-9]{3}\$"
    quietly report --elf elf --format callgrind log
    callgrind_annotate --auto=no --sort=samples:timer out >annotated
    has annotated '\((6[7-9]|7[0-2])\.[0-9]+%\) .*split.c:seventy'

    quietly report --elf elf --format html log
    browse "say(width('seventy'), width('$line'));
        const chooser = all('select')[0];
        chooser.value = 'cycles';
        chooser.onchange();
        say(width('seventy'), width('rounds'));"
    has said '^(6[7-9]|7[0-3]) (6[7-9]|7[0-3])$'
    has said '^none 100$'
}

folded_stacks_are_of_samples_unless_a_counted_event_is_chosen() {
    forged '' | forge >log
    quietly report --format folded log
    printf '%s\n' '0x10 10' 'frame;0x10 20' 'frame;0x20 70' | diff - out
    quietly report --format folded --event cycles log
    echo 'frame 1000' | diff - out
    quietly report --format folded --event L1D_MISSES --filter frame log
    printf '%s\n' 'frame;0x10 20' 'frame;0x20 70' | diff - out
    for format in table json csv html callgrind; do
        quietly report --format $format --event samples --sort self --flat log
        has out 0x20
    done
}

runs_add_up_and_drops_are_reported() {
    forged ,dropped=4 | forge >log
    quietly report --merge --format json log log
    holds '.sampling[0] | .samples == 200 and .dropped == 8 and .period == 50 and
        .functions == [{function: "0x20", samples: 140, share: 0.7},
                       {function: "0x10", samples: 60, share: 0.3}]'
    quietly report log
    has out 'no room for 4 more'
}

samples_that_lost_a_line_are_flagged() {
    forged '' | forge >whole
    for lost in at=32 ',sampling,'; do
        grep -v -- $lost whole >log
        gives 2 report --format json log
        holds '.sampling[0].flags == ["lost"]'
    done
    grep -v place,p=2 whole >log
    gives 2 report --format folded log
    has out 'lost region.*;0x20 70'
}

run_all
