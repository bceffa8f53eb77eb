#!/bin/bash
# Logs as they are really saved, and as they are damaged. bytes.c tries every single byte.
# shellcheck source=tests/tool/support.sh
source "$(dirname "$0")/support.sh"

# Standard input reads as the sample does.
same() {
    cat >log
    [[ -f clean ]] || cyclet report --format json "$sample" >clean
    quietly report --format json log
    cmp -s out clean || fail "$1 changed the report"
}

other() { { heading && region 0 other 1 "${1:-5}"; } | forge; }
line_of() { grep -n -m1 -- "$1" "$sample" | cut -d: -f1; }

the_stored_sample_of_version_1_still_reads() {
    quietly report --format json - <"$sample"
    holds '.format == 1 and .cpu == "cv32e40p" and .label == "v1.2 β" and .clock_hz == 50000000'
    holds '.regions[1] | .path == ["frame", "fft"] and .context == "main" and .calls == 100 and
        (.events.cycles | del(.share)) == {samples: 100, total: 33900, self: 33900, min: 311,
                                           max: 367, last: 367, mean: 339, flags: []} and
        .metrics == {cpi: (33900 / 24500), "l1d-miss-rate": null, time: 6780}'
    holds '.regions[1].events["l1d-misses"] | .total == null and .flags == ["unavailable"]'
    holds '.events.loads.overhead == 16 and .histograms[0].p50.low == 339'
}

line_ends_and_encodings_do_not_matter() {
    sed 's/$/\r/' "$sample" | same CRLF
    sed 's/$/\r\r/' "$sample" | same CRCRLF
    tr '\n' '\r' <"$sample" | same CR
    tr -d '\n' <"$sample" | same "no line ends"
    sed 's/$/\r/' "$sample" | iconv -t UTF-16 | same UTF-16
    iconv -t UTF-16BE "$sample" | same UTF-16BE
    iconv -t UTF-32 "$sample" | same UTF-32
    { printf '\xef\xbb\xbf' && cat "$sample"; } | same "a byte order mark"
}

prefixes_colours_and_wrapping_do_not_matter() {
    sed 's/^/2026-01-02T03:04:05.678Z [app@core0] <inf> /; s/$/ (3 ms)/' "$sample" | same prefixes
    sed 's/^/\x1b[0;32m/; s/$/\x1b[0m\x1b[K/' "$sample" | iconv -t UTF-16 | same colours
    grep --color=always -E 'cyc|total' "$sample" | same highlighting
    fold -w 33 "$sample" | sed 's/^/  /; s/$/   \r/' | same wrapping
    jq -R '{log: .}' "$sample" | same "a log service's JSON"
}

lines_may_be_both_wrapped_and_stamped() {
    local width stamp
    for width in 5 23 40 80; do
        for stamp in '[12:00:01.123] ' '12:00:01.123:' '\x1b[2m2026-01-02 03:04:05\x1b[0m app@core0 * | '; do
            fold -w $width "$sample" | sed "s/^/$stamp/" | same "'$stamp' at $width"
        done
    done
    fold -w 30 "$sample" | awk '{printf "[%d] %s\r\n", NR * NR, $0}' | iconv -t UTF-16 | same "stamps that grow"
    fold -w 30 "$sample" | sed 's/.*/1.5 & (3 ms)/' | head -c -1 | same suffixes
    fold -w 30 "$sample" | jq -Rc '{time: 5, log: .}' | same "a log service's JSON"
    sed 's/^/[ 0.125] boot: /' "$sample" | fold -w 19 | sed 's/^/Z /' | same "two stamps"
    cat "$sample" "$sample" | fold -w 20 | sed 's/^/[1] /' >log
    quietly report --merge --format json log
    holds '.runs == 2'
    sed 's/total=33900/total=33901/' "$sample" | fold -w 40 | sed 's/^/[1] /' >log
    gives 2 report log
    has err "line $(grep -n 'count,r=1,e=0' log | cut -d: -f1) fails its checksum"
}

an_at_sign_at_the_end_is_a_dump_only_where_dumps_stand() {
    local text
    for text in 'running @ ' 'running @' 'me@c' 'root@cyclet' '@ ' '@ 48'; do
        { cat "$sample" && printf %s "$text"; } | same "$text"
    done
    for text in '[2] @' '[2] @cyc' '[20] @cyclet1'; do
        { sed 's/^/[1] /' "$sample" && printf %s "$text"; } >log
        gives 2 report log
        has err 'is cut short'
    done
}

a_merge_names_only_the_first_few_builds() {
    for label in {1..12}; do { heading "mor1kx,label=$label" && region 0 a 1 5; } | forge; done >log
    quietly report --merge --format json log
    holds '.runs == 12 and .label == "1+2+3+4+5+6+7+8+..."'
}

following_stops_when_the_output_cannot_be_written() {
    local status=0
    mkfifo pipe
    exec 3<>pipe # so the log never ends
    cat "$sample" >&3
    timeout 20 "$programs/tool-cyclet" report --follow pipe >/dev/full 2>err || status=$?
    ((status == 2))
    has err 'cannot write the output: No space'
}

other_output_and_echoes_do_not_matter() {
    { head -c 70000 "$programs/tool-forge" | tr -d @ && cat "$sample"; } | same "boot noise"
    sed 'a wifi: 3 * 4 retries @ 2412 MHz' "$sample" | same "another task"
    sed p "$sample" | same "doubled lines"
    { cat "$sample" && printf 'root@cyclet1:~# '; } | same "a prompt"
    { head -c 3000000 /dev/zero | tr '\0' x && cat "$sample"; } | same "a very long line"
}

leftovers_of_the_run_before_do_not_matter() {
    { other && cat "$sample"; } | same "a whole dump"
    { tail -n 9 "$sample" && cat "$sample"; } | same "a tail"
    { head -c 900 "$sample" && cat "$sample"; } | same "a reset in mid-line"
}

a_damaged_line_is_named_and_the_rest_survives() {
    local line
    line=$(line_of 'count,r=1,e=1,')
    for end in '\n' '\r'; do
        sed "${line}s/total=2/total=3/" "$sample" | tr '\n' "$end" >log
        gives 2 report --format json log
        has err "log: line $line fails its checksum"
        has err "lost: instructions of 'frame/fft'"
        holds '.partial and (.regions[1].events | .cycles.total == 33900 and
            .instructions.total == null and .instructions.flags == ["lost"])'
    done
}

regions_inside_a_lost_one_keep_their_figures() {
    grep -v 'name=frame' "$sample" >log
    gives 2 report --format json log
    has err "line $(line_of name=frame): 1 line of the dump is lost"
    holds '.regions[0].calls == null and .regions[1].path == ["(lost region 0)", "fft"] and
        .regions[1].events.cycles.total == 33900'
}

half_of_a_continued_record_is_not_taken_for_the_whole() {
    { heading && region 0 a 1 5 && echo 'region,r=1,c=0,calls=1,name=first~' && echo '~second'; } |
        forge | grep -v '~second' >log
    gives 2 report --format json log
    holds '[.regions[].path[0]] == ["a"]'
}

a_histogram_that_lost_a_bin_gives_no_percentiles() {
    grep -v 'low=311' "$sample" >log
    gives 2 report --format json log
    holds '.histograms[0] | .p50 == null and .flags == ["lost"]'
}

a_partial_last_dump_is_never_replaced_by_an_earlier_one() {
    { other && head -n "$(line_of name=fft)" "$sample"; } >log
    gives 2 report log
    has err 'breaks off'
    has out '^frame +100 +34200'
    lacks out other
    quietly report --dump -2 log
    has out '^other'
}

the_head_of_one_run_is_not_joined_to_the_tail_of_another() {
    { other 5 | head -n 5 && other 6 | tail -n 1; } >log
    gives 2 report log
    has err spliced
}

a_log_with_no_dump_says_how_to_make_one() {
    echo 'booting' >log
    for file in log /dev/null; do
        gives 2 report $file
        has err 'no dump found.*cyclet_dump'
    done
    gives 2 report absent.log
    has err 'absent.log: No such file'
    gives 2 report .
    has err 'Is a directory'
}

new_records_and_keys_are_skipped_and_a_new_version_is_refused() {
    { heading some-new-core && echo 'novel,x=1' && region 0 a 1 4294967419 fresh=%zz flags=65536; } | forge >log
    quietly report --format json log
    holds '.cpu == "some-new-core" and (.regions[0].events.cycles | .total == 4294967419 and .flags == ["unknown"])'

    # gzip's trailer starts with the CRC-32, low byte first.
    local text=@cyclet2,0.0,begin
    echo "$text*$(printf %s $text | gzip | tail -c 8 | od -An -N4 -tx4 --endian=little | tr -d ' ')" >>log
    gives 2 report log
    has err 'version 2'
}

all_64_bits_of_a_count_arrive() {
    { heading && region 0 a 1 1 '' total=18446744073709551615; } | forge >log
    quietly report --format json log
    has out '"total": 18446744073709551615,'
    { heading && region 0 a 1 1 '' total=18446744073709551616; } | forge >log
    gives 2 report log
    has err 'line 5: the count record is malformed'
}

input_past_a_limit_is_refused() {
    nest() { heading && region 0 a 1 1 && seq "$1" | awk '{print "region,r=" $1 ",c=0,calls=1,name=a,in=" $1-1 "\ncount,r=" $1 ",e=0,n=1,total=1,self=1"}'; }
    nest 999 | forge >log
    quietly report log
    nest 1000 | forge >log
    gives 2 report log
    has err 'limit of 1000 levels'
    { heading && region 0 "$(printf %05000d 0)" 1 1; } | forge >log
    gives 2 report log
    has err 'line 4 is longer than the limit of 4096'
    { heading && echo 'region,name=~' && printf '~%01000d~\n' {1..70}; } | forge >log
    gives 2 report log
    has err 'limit of 65536'
    { heading && seq 0 1000000 | sed 's/.*/region,r=&,c=0,calls=1,name=&/'; } | forge >log
    local status=0
    "$programs/../cyclet" report log >out 2>err || status=$?
    ((status == 2))
    has err 'limit of 1000000 regions'
}

# Waits for a pattern to appear in the output.
await() {
    for _ in {1..300}; do
        grep -qs "$1" out && return
        sleep 0.1
    done
    fail "no report of $1 came"
}

a_pipe_is_reported_as_each_dump_arrives() {
    mkfifo pipe
    cyclet report --follow --format json pipe >out &
    { cat "$sample" && await fft && other && await other; } 1<>pipe # which waits for no reader
    wait $!
    (($(wc -l <out) == 2))
}

a_serial_port_is_followed_and_nothing_is_echoed_to_the_board() {
    mkfifo sent
    socat -t 0.2 PTY,link=port STDIO <sent >echoed &
    {
        until [[ -e port ]]; do sleep 0.1; done
        gives 2 report port
        has err 'use --follow'
        cyclet report --follow port >out 3>&- &
        until [[ $(stty -F port) == *-icanon* ]]; do
            kill -0 $! || fail "it left the port"
            sleep 0.1
        done
        tr '\n' '\r' <"$sample" >&3
        await fft
    } 3>sent
    wait $!
    [[ ! -s echoed ]]
}

run_all
