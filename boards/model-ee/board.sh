# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
source "$root/boards/lib/model/mips.sh"

about="PS2 Emotion Engine, o32, with no libgcc"
chip=ee
port=ee
flags+=(-march=r5900 -mabi=32 -msoft-float -mno-abicalls -mno-llsc -G0)
libs=()
