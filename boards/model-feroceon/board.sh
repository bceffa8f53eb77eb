# shellcheck shell=bash disable=SC2034,SC2154 # boards/run reads and sets these
source "$root/boards/lib/model/family.sh"

about="Marvell Feroceon (Kirkwood) with its L2 unit, in supervisor mode"
chip=kirkwood
port=feroceon
packages+=(gcc-arm-none-eabi)
gcc=arm-none-eabi-gcc
clang_target=arm-none-eabi
flags+=(-march=armv5te -marm -mfloat-abi=soft)
sources+=(model-feroceon/start.S)
memory_map 0x10000 15M 0x1000000 48M
