# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
source "$root/boards/lib/model/cortex-m.sh"

about="Cortex-M55 with an eight-counter PMU, running Armv8.0-M code"
chip=m55
# The emulator has none of the instructions that Armv8.1-M adds.
flags+=(-mcpu=cortex-m33)
