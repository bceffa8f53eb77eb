# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
source "$root/boards/lib/model/cortex-m.sh"

about="Cortex-M7 with a locked DWT"
chip=m7
flags+=(-mcpu=cortex-m7)
