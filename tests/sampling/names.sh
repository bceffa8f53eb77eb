#!/bin/bash
# From addresses to names, with --elf.
# shellcheck source=tests/sampling/support.sh
# shellcheck disable=SC2016 # jq's variables
source "$(dirname "$0")/support.sh"

instrumented() { run "$1" -finstrument-functions "$sampling/named.cpp" "${@:2}"; }

is_named() {
    quietly report --elf elf --format json log
    holds '[.regions[] | [.path[-1], .calls]] ==
        [["plain", 1], ["dsp::filter<short>::step(short)", 2], ["inside", 2]]'
    holds '.unbalanced == 0'
    holds --argjson line "$(line_of named.cpp 'void plain(')" '.functions[] |
        select(.function == "plain") | (.file | endswith("named.cpp")) and .line - $line <= 1 and
        .line >= $line'
}

thumb_functions_are_named_and_demangled() {
    instrumented qemu-m3
    is_named
}

a_position_independent_program_is_named_wherever_it_was_loaded() {
    instrumented linux
    readelf -h elf >header
    has header 'Type: +DYN'
    is_named
    ./elf >again
    quietly report --elf elf --merge --format json log again
    holds '[.regions[].calls] == [2, 4, 4]'
}

a_program_that_uses_the_shared_library_is_named() {
    local paths=(-I"$root/include" -I"$root/ports/linux" -I"$root/boards/lib/include")
    cc -shared -fPIC "${paths[@]}" "$root"/src/*/*.c "$root"/ports/linux/*.c -o libcyclet.so
    cc -c "${paths[@]}" "$root/boards/linux/console.c"
    for name in elf other; do
        c++ -g -finstrument-functions "${paths[@]}" "$sampling/named.cpp" console.o ./libcyclet.so \
            -Wl,--build-id=uuid -o $name
    done
    ./elf >log
    is_named
    gives 2 report --elf other log
    has err 'build ID differs'
}

an_elf_of_another_build_is_refused_and_diff_takes_one_for_each_log() {
    instrumented qemu-rv32 -DGROWN
    mv elf grown.elf
    mv log grown.log
    instrumented qemu-rv32
    gives 2 report --elf grown.elf log
    has err 'grown.elf is not the program that wrote log'
    [[ ! -s out ]] || fail "there is a report all the same"
    gives 2 report --elf "$programs/tool-forge" log
    has err 'is not the program'
    gives 1 diff --elf elf --elf grown.elf --limit instructions=0% log grown.log
    has out 'dsp::filter<short>::step'
    gives 2 report --elf elf --elf elf log
}

a_stripped_or_missing_elf_gives_addresses_and_a_hint() {
    instrumented linux
    strip -o stripped elf
    strip -g -o lineless elf
    quietly report log
    has out '0x[0-9a-f]+'
    has out 'give --elf'
    gives 0 report --elf stripped log
    has err 'is stripped'
    has out '0x[0-9a-f]+'
    gives 0 report --elf absent log
    has err 'there is no absent'
    has out '0x[0-9a-f]+'
    gives 0 report --elf lineless log
    has err 'compile with -g'
    has out 'dsp::filter'
}

a_file_that_is_no_program_is_refused() {
    heading | forge >log
    : >empty
    head -c 3000 "$programs/tool-forge" >short
    cc -c -x c /dev/null -o object
    for file in log empty short object .; do
        gives 2 report --elf $file log
        has err "^cyclet: $file: "
    done
}

# The image record of `elf`, whose landmark for code has this name.
image_record() {
    local name address record=image
    readelf -sW elf >symbols
    for name in "code=$1" constant=cyclet_image_constant variable=cyclet_image_variable; do
        address=$(awk -v name="${name#*=}" '$8 == name { print $2 }' symbols)
        record+=",${name%=*}=$((0x$address))"
    done
    echo "$record"
}

a_function_at_address_0_has_its_own_lines_and_not_those_of_discarded_code() {
    local compiler
    for compiler in arm-none-eabi-gcc{,\ -mbig-endian,\ -gz} riscv64-unknown-elf-gcc; do
        $compiler -g -ffunction-sections -nostdlib "$sampling/zero.c" -o elf \
            -Wl,-Ttext=0,-e,cyclet_image_code,--gc-sections,-u,cyclet_image_constant
        {
            heading
            image_record cyclet_image_code
            echo place,p=1,kind=0,name=main
            printf 'sample,p=1,at=%d,n=1\n' {0..70..2}
            echo sampling,event=timer,period=1,n=36
        } | forge >log
        has symbols ' 0+ +[0-9]+ FUNC .* fast$'
        quietly report --elf elf --format json log
        holds '.sampling[0].lines | group_by(.function) | map([.[0].function, (map(.line) | min, max)])
            | .[0][0] == "cyclet_image_code" and .[0][1] == 22 and .[0][2] <= 25 and .[1] == ["fast", 12, 14]'
    done
}

thumb_symbols_cover_their_bytes_and_discarded_code_covers_none() {
    arm-none-eabi-gcc -mthumb -mcpu=cortex-m3 -g -ffunction-sections -fdata-sections -nostdlib \
        -Wl,-Ttext=0x1000,-e,f,--gc-sections,-u,cyclet_image_constant,-u,cyclet_image_variable \
        "$sampling/thumb.c" -o elf
    readelf -sW elf >symbols
    has symbols '00001001 +16 FUNC .* f$'
    has symbols '00001011 +16 FUNC .* g$'
    {
        heading
        image_record cyclet_careful
        echo place,p=1,kind=0,name=main
        printf 'sample,p=1,at=%d,n=%d\n' 0x100e 3 0x1010 2 0x1020 1
        echo sampling,event=timer,period=1,n=6
    } | forge >log
    quietly report --elf elf --format json log
    holds '.sampling[0] | [.functions[].function] == ["f", "g", "0x1020"] and .lines == []'
}

a_library_that_is_compiled_with_the_flag_says_so_and_does_no_harm() {
    c++ -c -finstrument-functions -I"$root/include" -I"$root/boards/lib/include" "$sampling/named.cpp"
    cc -finstrument-functions -I"$root"/{include,ports/linux,boards/lib/include} "$root"/src/*/*.c \
        "$root"/ports/linux/*.c "$root/boards/linux/console.c" named.o -lstdc++ -o elf
    ./elf >log
    quietly report --format json log
    holds '[.regions[] | [.path[], .calls]] ==
        [["no functions: compile cyclet without -finstrument-functions", 1], ["inside", 2]]'
}

a_program_that_uses_neither_feature_links_neither() {
    run qemu-rv32 "$sampling/named.cpp"
    readelf -sW elf >symbols
    has symbols cyclet_dump
    lacks symbols 'cyclet_sample|cyclet_trigger|cyclet_image|cyclet_dump_image|__cyg_'
}

run_all
