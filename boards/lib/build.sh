# How boards/run turns a command line and a board's description into an image.
# shellcheck shell=bash disable=SC2154 # boards/run and the board set the variables

# Sorts the user's arguments by the steps that they reach.
sort_arguments() {
    files=() uses_cxx='' no_libc=''
    user_flags=() user_cpp=()             # everything compiled
    user_only=() user_c=() user_cxx=()    # the user's files: all, C, C++
    user_link=()
    while (($#)); do
        case $1 in
        -[IDULTlux] | -include | -imacros | -isystem | -iquote | -idirafter | -Xlinker | \
            -Xassembler | -Xclang | -mllvm | --param)
            (($# > 1)) || die "$1 needs a value"
            case $1 in
            -[IDU] | -i*) user_cpp+=("$1" "$2") ;;
            -[LTlu] | -Xlinker) user_link+=("$1" "$2") ;;
            -x) user_only+=("$1" "$2") ;;
            *) user_flags+=("$1" "$2") ;;
            esac
            shift
            ;;
        -o | -c | -S | -E) die "$1 leaves nothing to run; --elf FILE keeps the image" ;;
        --clang | --elf) die "$1 comes before the board" ;;
        -[IDU]*) user_cpp+=("$1") ;;
        -nostdlib) no_libc=1 ;;
        -Wl,* | -[LTl]*) user_link+=("$1") ;;
        -W[ap],*) user_flags+=("$1") ;;
        -std=*++*) user_cxx+=("$1") ;;
        -std=*) user_c+=("$1") ;;
        -W* | -pedantic* | -ansi | -finstrument-function*) user_only+=("$1") ;;
        -*) user_flags+=("$1") ;;
        *)
            [[ -f $1 ]] || die "no such file: $1"
            case $1 in
            *.c | *.S | *.s) files+=("$1") ;;
            *.cpp | *.cc | *.cxx) files+=("$1") uses_cxx=1 ;;
            *.o | *.a) user_link+=("$1") ;;
            *) die "$1 is not a .c, .cpp, .S, .o or .a file" ;;
            esac
            ;;
        esac
        shift
    done
}

# For a board.sh: links with sections.ld, given the origin and size of the code, then of the RAM.
memory_map() {
    link+=("-Wl,--defsym=board_code_origin=$1,--defsym=board_code_size=$2"
        "-Wl,--defsym=board_ram_origin=$3,--defsym=board_ram_size=$4"
        -T "$root/boards/lib/sections.ld")
}

# Puts the user's -mNAME=VALUE in place of the board's. Given both, GCC picks the wrong libgcc.
override_flags() {
    local flag i
    for flag in "${user_flags[@]}"; do
        for i in "${!flags[@]}"; do
            [[ $flag != -m*=* || ${flags[i]} != "${flag%%=*}="* ]] || flags[i]=$flag
        done
    done
}

# For a bare-metal board: sets libc_headers, and picolibc to its folder if Debian has it for this
# compiler. Debian's default build saves space by copying a byte at a time, so this is the other one.
find_libc() {
    picolibc='' libc_headers=$root/boards/lib/libc
    case $gcc in
    arm-none-eabi-gcc | aarch64-linux-gnu-gcc | riscv64-unknown-elf-gcc)
        packages+=("picolibc-${gcc%-gcc}")
        picolibc=/usr/lib/picolibc/${gcc%-gcc}/lib/release
        libc_headers=/usr/lib/picolibc/${gcc%-gcc}/include/release
        ;;
    esac
}

# Adds the C library, or what there is of one, to the start-up code and the link.
add_libc() {
    local choice=("${flags[@]}" "${gcc_flags[@]}")
    sources+=(lib/libc/abi.c)
    [[ ! $no_libc ]] || return 0
    if [[ $picolibc ]]; then
        [[ $clang ]] || choice+=("${user_flags[@]}")
        sources+=(lib/libc/picolibc.c)
        identity+=(-DBOARD_PICOLIBC=1)
        link+=("-L$picolibc/$("$gcc" "${choice[@]}" -print-multi-directory)")
        # exit refers to this weakly, and on RV64 lld cannot make code reach an address of 0.
        [[ ! $uses_lld ]] || link+=("-Wl,-u,__call_exitprocs")
        libs=("-Wl,--start-group" -lc "${libs[@]}" "-Wl,--end-group")
    else
        sources+=(lib/libc/string.c)
    fi
}

# Sets cc, the compiler with the board's flags, and what a bare-metal board adds to each step.
choose_compiler() {
    local headers
    uses_lld=''
    override_flags
    if [[ $clang ]]; then
        cc=(clang "--target=$clang_target" -Qunused-arguments "${flags[@]}" "${clang_flags[@]}")
        link+=("-fuse-ld=$clang_linker")
        [[ $clang_linker != lld ]] || uses_lld=1
    else
        cc=("$gcc" "${flags[@]}" "${gcc_flags[@]}")
        [[ ! $uses_cxx || $("$gcc" -print-prog-name=cc1plus) == /* ]] ||
            die "$gcc was built without C++, so $board takes only C and assembly"
    fi
    cc+=(-O2 -g -pipe -ffunction-sections -fdata-sections)
    freestanding=()
    [[ ! $hosted ]] || return 0

    # For the library and the start-up code, whatever the user's flags: no loop becomes a call.
    freestanding=(-ffreestanding -fno-builtin)
    [[ $clang ]] || freestanding+=(-fno-tree-loop-distribute-patterns)
    cc+=(-fno-pie -fno-stack-protector -fno-asynchronous-unwind-tables -fno-unwind-tables
        -ftls-model=local-exec -isystem "$libc_headers")
    link+=(-nostdlib -static "-Wl,--build-id=none,-z,noexecstack")
    if [[ $uses_lld ]]; then
        link+=("-Wl,-z,norelro")
    else
        link+=("-Wl,--no-warn-rwx-segments")
    fi
    if [[ $clang ]]; then
        cc+=(-nostdlibinc)
        # picolibc's __aeabi_memcpy would bring its memcpy too, and clash with a program's own.
        [[ $clang_target != arm-* ]] || cc+=(-meabi gnu)
        if [[ ${libs[*]} == -lgcc ]]; then
            libs=("$("$gcc" "${flags[@]}" "${gcc_flags[@]}" -print-libgcc-file-name)")
        fi
    else
        headers=$("$gcc" -print-file-name=include)
        cc+=(-nostdinc -isystem "$headers" -isystem "$headers-fixed"
            -idirafter "$root/boards/lib/libc/gcc")
    fi
}

# compile_all NAME FLAG... -- SOURCE...
# Sets objects to the compiled sources. ccache compiles only those that a change has touched.
compile_all() {
    local name=$1 options=() arguments=() folder source key
    shift
    while [[ $1 != -- ]]; do
        options+=("$1")
        shift
    done
    shift
    folder=$work/$name
    mkdir "$folder"
    objects=()
    for source; do
        objects+=("$folder/${#objects[@]}-${source##*/}.o")
        arguments+=("$source" -o "${objects[-1]}")
    done

    # Two runs with the same flags would both compile each file, so the second waits for the first.
    # The sources' paths are absolute, so runs from different folders can share the objects.
    key=$(cksum <<<"$name ${cc[*]} ${user_flags[*]}")
    printf '%s\0' "${arguments[@]}" |
        CCACHE_NOHASHDIR=1 flock "$build/boards/locks/${key%% *}" xargs -0 -n 3 -P 2 \
            ccache "${cc[@]}" -std=c11 "${user_flags[@]}" "${freestanding[@]}" "${options[@]}" \
            "${user_cpp[@]}" -c || die "the $name does not compile for $board"
}

# compile_start_up FLAG...: sets objects to the board's compiled sources.
# They stay out of LTO, which drops memcpy before it generates the calls to it. They cannot use a
# table of addresses, as that is among the data that they have yet to set up. But a mark has another
# form under -fPIC, so a file that polls must be compiled as the library is.
compile_start_up() {
    local paths=("${sources[@]/#/"$root/boards/"}") absolute=() all i
    [[ $hosted ]] || absolute=(-fno-pic)
    compile_all "start-up code" -fno-lto "${absolute[@]}" "$@" -- "${paths[@]}"
    [[ " ${user_flags[*],,} " == *' -fpi'[ce]' '* ]] || return 0
    all=("${objects[@]}")
    for i in "${!paths[@]}"; do
        grep -q cyclet_poll "${paths[i]}" || continue
        compile_all "start-up file $i" -fno-lto "$@" -- "${paths[i]}"
        all[i]=${objects[0]}
    done
    objects=("${all[@]}")
}

defines_string_function() {
    [[ $("$gcc-nm" "$1" 2>/dev/null)$'\n' =~ \ [TW]\ (memcpy|memmove|memset|strlen)$'\n' ]]
}

# build_image ELF
build_image() {
    local port_dir=${CYCLET_PORT_DIR:-$root/ports/$port} macro=${board^^} inputs=() file language
    local command
    local public=(-I "$root/include" -I "$port_dir")
    local identity=(-I "$root/boards/lib/include" "-DBOARD_${macro//-/_}=1" "-DBOARD_NAME=\"$board\"")
    local -x CCACHE_DIR=$build/ccache
    mkdir -p "$build/boards/locks"
    choose_compiler
    [[ $hosted ]] || add_libc

    for file in "${files[@]}"; do
        case $file in
        *.c) language=("${user_c[@]}") ;;
        *.[Ss]) language=() ;;
        *)
            language=("${user_cxx[@]}")
            [[ $hosted ]] || language=(-fno-exceptions -fno-rtti -fno-threadsafe-statics "${language[@]}")
            ;;
        esac
        inputs+=("$work/${#inputs[@]}-${file##*/}.o")
        command=(ccache "${cc[@]}" "${public[@]}" "${identity[@]}" "${language[@]}" "${user_flags[@]}"
            "${user_cpp[@]}" "${user_only[@]}" -c "$file" -o "${inputs[-1]}")
        "${command[@]}" || die "$file does not compile for $board"
        # GCC would turn the loop in a program's own memcpy into a call of that memcpy.
        if [[ ! $hosted && ! $clang ]] && defines_string_function "${inputs[-1]}"; then
            "${command[@]}" -w -fno-tree-loop-distribute-patterns || die "$file does not compile"
        fi
    done

    [[ $hosted ]] || sources+=(lib/start.c)
    if ((${#sources[@]})); then
        compile_start_up "${public[@]}" "${identity[@]}" -I "$root/boards/lib"
        inputs+=("${objects[@]}")
    fi
    inputs+=("${user_link[@]}")

    if [[ ${CYCLET_BOARD_BARE:-0} == 0 ]]; then
        [[ -d $port_dir ]] || die "there is no port in $port_dir"
        compile_all library "${library_flags[@]}" "${public[@]}" \
            -- "$root"/src/*/*.c "$port_dir"/*.c
        # Only LLVM's archiver, in yet another package, can index what Clang makes under LTO.
        if [[ $uses_lld ]]; then
            inputs+=("-Wl,--start-lib" "${objects[@]}" "-Wl,--end-lib")
        elif [[ $clang ]]; then
            inputs+=("${objects[@]}")
        else
            "$gcc-ar" rcs "$work/library.a" "${objects[@]}" || die "cannot archive the library"
            inputs+=("$work/library.a")
        fi
    fi

    "${cc[@]}" "${user_flags[@]}" "${link[@]}" -Wl,--gc-sections "${inputs[@]}" "${libs[@]}" \
        -o "$1" || die "the program does not link for $board"
} >&2
