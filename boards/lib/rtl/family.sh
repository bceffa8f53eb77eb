# What the RTL boards share. Each has a requirements.txt that pins its core, a verilator.args whose
# paths are relative to where pip unpacks that, and a bench.cpp that drives the class Vcore. A board
# that needs more sets bench_files first, relative to boards/.
# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these

evidence=RTL
packages+=(verilator g++ gcc make python3-pip ca-certificates)
sources+=(lib/trap.c lib/rtl/console.c)
memory_map 0 4M 0x400000 12M

bench_files+=(lib/rtl/{family.sh,machine.c,machine.h,devices.h}
    "$board/"{requirements.txt,verilator.args,bench.cpp})
bench_key=$(cat "${bench_files[@]/#/"$root/boards/"}" | sha256sum)
bench=$build/boards/$board/bench-${bench_key:0:16}

board_prepare() {
    [[ ! -x $bench ]] || return 0
    local home=${bench%/*}
    mkdir -p "$home"
    exec 9>"$home/lock"
    flock 9
    [[ ! -x $bench ]] || return 0
    [[ ! -t 2 ]] || echo "boards/run: building the $board simulator, once"

    # Verilator's makefiles refuse a path with a space, which $build and $TMPDIR may have.
    scratch=$(mktemp -d /tmp/cyclet-rtl.XXXXXX)
    trap 'rm -rf "$scratch"' EXIT
    cp "${bench_files[@]/#/"$root/boards/"}" "$scratch"
    cd "$scratch" || return
    ln -s "$home/rtl" rtl
    {
        python3 -m pip install --require-hashes --no-deps --only-binary :all: --no-compile \
            --upgrade --target "$home/rtl" -r requirements.txt &&
            gcc -O2 -c ./*.c &&
            MAKEFLAGS='' verilator --cc --exe --build -j 2 -O3 --x-assign fast --x-initial fast \
                --no-timing -Wno-fatal -Wno-lint -Wno-style --prefix Vcore -MAKEFLAGS OPT_FAST=-O2 \
                -f verilator.args "$scratch/bench.cpp" "$scratch"/*.o
    } &>log || {
        tail -n 30 log
        return 1
    }
    cp obj_dir/Vcore "$bench.new"
    mv "$bench.new" "$bench"
}

board_run() {
    "${gcc%gcc}objcopy" -O binary "$1" "$1.bin"
    exec -a "$board" "$bench" "$1.bin" "${board_args[@]}"
}
