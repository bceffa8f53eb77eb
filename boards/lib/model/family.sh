# What the model boards share. Each sets chip to the harness's name for it.
# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these

evidence=model
packages+=(gcc libc6-dev libunicorn-dev libelf-dev)
flags+=("-I$root/boards/lib/model/include")
sources+=(lib/trap.c lib/semihosting.c lib/model/poll.c)
# poll.c refers to cyclet_poll weakly, which alone would not bring it out of the archive.
[[ ${CYCLET_BOARD_BARE:-0} != 0 ]] || link+=("-Wl,-u,cyclet_poll")

harness_key=$(cat "$root/boards/lib/model/"{family.sh,include/model.h,harness/*} | sha256sum)
harness=$build/boards/model/harness-${harness_key:0:16}

board_prepare() {
    [[ ! -x $harness ]] || return 0
    mkdir -p "${harness%/*}"
    exec 9>"${harness%/*}/lock"
    flock 9
    [[ ! -x $harness ]] || return 0
    gcc -std=gnu11 -O2 -flto "$root/boards/lib/model/harness/"*.c -o "$harness.new" -lunicorn -lelf
    mv "$harness.new" "$harness"
}

board_run() {
    "$harness" --chip "$chip" "${board_args[@]}" "$1"
}
