# How boards/run turns a command line and a board's description into an image.
# shellcheck shell=bash disable=SC2154 # boards/run and the board set the variables

# Sorts the user's arguments by the steps that they reach.
sort_arguments() {
    files=() uses_cxx=''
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

# Sets cc, the compiler with the board's flags, and what a bare-metal board adds to each step.
choose_compiler() {
    local libc=$root/boards/lib/libc headers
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

    # The user's files are not -ffreestanding, under which main needs an explicit return.
    freestanding=(-ffreestanding)
    cc+=(-fno-builtin -fno-pie -fno-stack-protector -fno-asynchronous-unwind-tables
        -fno-unwind-tables -isystem "$libc")
    link+=(-nostdlib -static "-Wl,--build-id=none,-z,noexecstack")
    [[ $uses_lld ]] || link+=("-Wl,--no-warn-rwx-segments")
    if [[ $clang ]]; then
        cc+=(-nostdlibinc)
        if [[ ${libs[*]} == -lgcc ]]; then
            libs=("$("$gcc" "${flags[@]}" "${gcc_flags[@]}" -print-libgcc-file-name)")
        fi
    else
        headers=$("$gcc" -print-file-name=include)
        cc+=(-nostdinc -isystem "$headers" -isystem "$headers-fixed" -idirafter "$libc/gcc")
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
            ccache "${cc[@]}" "${freestanding[@]}" -std=c11 "${user_flags[@]}" "${options[@]}" \
            "${user_cpp[@]}" -c || die "the $name does not compile for $board"
}

# build_image ELF
build_image() {
    local port_dir=${CYCLET_PORT_DIR:-$root/ports/$port} macro=${board^^} inputs=() file language
    local public=(-I "$root/include" -I "$port_dir")
    local identity=(-I "$root/boards/lib/include" "-DBOARD_${macro//-/_}=1" "-DBOARD_NAME=\"$board\"")
    local -x CCACHE_DIR=$build/ccache
    mkdir -p "$build/boards/locks"
    choose_compiler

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
        ccache "${cc[@]}" "${public[@]}" "${identity[@]}" "${language[@]}" "${user_flags[@]}" \
            "${user_cpp[@]}" "${user_only[@]}" -c "$file" -o "${inputs[-1]}" ||
            die "$file does not compile for $board"
    done

    # Start-up code stays out of LTO, which drops memcpy before it generates the calls to it.
    [[ $hosted ]] || sources+=(lib/start.c lib/libc/string.c lib/libc/abi.c)
    if ((${#sources[@]})); then
        compile_all "start-up code" -fno-lto "${public[@]}" "${identity[@]}" \
            -I "$root/boards/lib" -- "${sources[@]/#/"$root/boards/"}"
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
