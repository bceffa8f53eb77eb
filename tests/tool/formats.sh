#!/bin/bash
# Each format as its own kind of reader sees it, with names that try to be more than text.
# shellcheck source=tests/tool/support.sh
source "$(dirname "$0")/support.sh"

# shellcheck disable=SC1003,SC2016 # nothing here is to be expanded
names=('=1+1' '@SUM(A1)' ' -2' 'a,"b"' 'x;y 7' '<img src=x onerror=alert(1)>' 'a|b' '[x](http://e.org)'
    '*b* _i_ `c` ~~s~~ $m$' 'www.e.org me@e.org &amp; \' '(1)' '测试 🙂')
controls=$'\e[2Jline\nfeed\r\t\x7f\u009b\u202e'

hostile() {
    local i
    heading
    for i in "${!names[@]}"; do region "$i" "$(escaped "${names[i]}")" 1 $((i + 1)); done
    region 99 "$(escaped "$controls")" 1 100
}

json_gives_every_name_back() {
    hostile | forge >log
    quietly report --format json log
    jq -j '.regions[].path[0]' out | cmp - <(printf %s "${names[@]}" "$controls")
}

bytes_that_are_not_utf8_stay_distinct() {
    { heading && region 0 caf%e9 1 1 && region 1 caf%e8 1 1; } | forge >log
    quietly report --format json log
    holds '[.regions[].path[0]] == ["caf\\xe9", "caf\\xe8"]'
}

no_format_passes_a_control_character_on() {
    hostile | forge >log
    for format in table json csv markdown html folded callgrind; do
        quietly report --format $format log
        lacks out $'[\e\r\t\x7f\u009b\u202e]|^feed'
    done
    hostile | forge | sed '$d' | sed '$d' >log
    gives 2 report log
    has err 'lost: cycles of .\\x1b\[2Jline\\x0afeed'
}

wide_characters_keep_the_columns_straight() {
    { heading && region 0 "$(escaped 测试测试)" 1 5 && region 1 abcdefgh 1 5; } | forge >log
    quietly report log
    (($(tail -n 2 out | sed 's/测试测试/abcdefgh/' | uniq | wc -l) == 1))
}

csv_has_no_formulas_and_keeps_its_columns() {
    hostile | forge >log
    quietly report --format csv log
    perl -MText::ParseWords -nle '@f = parse_line(",", 0, s/\\|\x27|""/_/gr); print scalar @f' out | uniq >widths
    [[ $(<widths) == 13 ]]
    lacks out '^mor1kx,main,"? *[-=+@]'
    has out "^mor1kx,main,'=1\+1,cycles,1,1,1,1,1,1,1,1,$"
    has out '^mor1kx,main,"a,""b""",cycles'
}

markdown_renders_each_name_as_it_is() {
    hostile | forge >log
    quietly report --format markdown log
    cmark-gfm --unsafe -e table -e autolink -e strikethrough out >html
    lacks html '<(img|a|em|strong|code|del)\b'
    sed -n $'s/^<td>\\(.*\\)<.td>$/\\1/; T; s/\u200b//g; s/&lt;/</g; s/&gt;/>/g; s/&quot;/"/g; s/&amp;/\\&/g; p' html |
        head -n ${#names[@]} | diff - <(printf '%s\n' "${names[@]# }")
}

folded_stacks_hold_self_counts_and_one_frame_for_each_name() {
    quietly report --format folded --event instructions "$sample"
    diff out - <<<$'frame 0\nframe;fft 24500\nframe;out <b>,"é" 300'
    hostile | forge >log
    quietly report --format folded log
    lacks out ';'
    gives 2 report --format folded --event cpi "$sample"
}

a_name_that_ends_in_a_number_does_not_read_as_a_second_count() {
    { heading && region 0 stage%202 1 5 && region 1 v%201.5 1 6 in=0 && region 2 a%202b 1 7; } | forge >log
    quietly report --format folded log
    diff out - <<'END'
stage\x202 5
stage 2;v\x201.5 6
a 2b 7
END
}

folded_stacks_tell_of_a_region_that_they_have_no_count_for() {
    { heading && region 0 a 1 5 && region 1 b 1 5 '' n=0,flags=1; } | forge >log
    gives 0 report --format folded log
    diff out - <<<'a 5'
    has err not-sampled
}

merged_samples_of_two_cpus_all_show() {
    one_sample one timer 16 5 | forge >log
    one_sample two timer 32 7 | forge >>log
    quietly report --merge --format folded log
    diff out - <<<$'[one: main];0x10 5\n[two: main];0x20 7'
    quietly report --merge --format callgrind log
    has out '^events: cycles samples:timer:one samples:timer:two$'
}

a_sample_outside_every_region_has_an_empty_path() {
    one_sample one timer 16 5 | forge >log
    quietly report --format json log
    holds '.sampling[0].addresses[0] | .path == [] and .context == "main"'
}

the_sampled_event_that_is_named_first_is_folded() {
    one_sample one timer 16 5 | forge >log
    one_sample one loads 32 7 | forge >>log
    quietly report --merge --format folded --event loads,timer log
    diff out - <<<'0x20 7'
}

callgrind_annotate_finds_the_same_totals() {
    { heading && region 0 a 2 700 '' self=100 && region 1 b 4 200 in=0 && region 2 '%281%29' 1 400 in=0 &&
        region 3 b 3 300; } | forge >log
    quietly report --format callgrind log
    callgrind_annotate --threshold=100 out >self 2>err
    callgrind_annotate --threshold=100 --inclusive=yes out >total 2>>err
    [[ ! -s err ]]
    has self '^1,000 .*PROGRAM TOTALS'
    has self '^ *100 .*:a$'
    has self '^ *400 .*:\(1\)$'
    has total '^ *700 .*:a$'
    has total '^ *500 .*:b$'
    cyclet report --format callgrind "$sample" >out
    callgrind_annotate out >self
    has self '^34,200 .* 24,800 .* 2,300 .* 4,500 .*PROGRAM TOTALS'
}

a_flag_follows_its_figure_into_every_format() {
    { heading && region 0 a 1 5 '' flags=8; } | forge >log
    for format in table json csv markdown html callgrind; do
        quietly report --format $format log
        has out wrapped
    done
    gives 0 report --format folded log
    has err wrapped
}

run_all
