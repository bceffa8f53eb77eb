#!/bin/bash
# The Arm ports and call sites compile without a warning for cores that no board has.
set -euo pipefail

root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
status=0
while read -r port core; do
    read -ra flags <<<"$core"
    for compiler in arm-none-eabi-gcc "clang --target=arm-none-eabi"; do
        read -ra cc <<<"$compiler"
        for source in "$root/ports/$port"/*.c "$root/src/"{gate/calibrate,gate/call_out,gate/gate,selftest/selftest_run,watch/watch}.c; do
            "${cc[@]}" "${flags[@]}" -std=c11 -O1 -ffreestanding -Wall -Wextra -Wconversion -Werror \
                -I "$root/include" -I "$root/ports/$port" -c "$source" -o /dev/null && continue
            echo "FAIL $compiler $core $source"
            status=1
        done
    done
done <<'END'
cortex-m -mthumb -mcpu=cortex-m0plus
cortex-m -mthumb -mcpu=cortex-m23
cortex-m -mthumb -mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16
cortex-m -mthumb -mcpu=cortex-m33 -mfloat-abi=softfp -DCYCLET_CORTEX_M_PMU=0
cortex-m -mthumb -march=armv8.1-m.main+mve -mfloat-abi=hard
cortex-a -mthumb -mcpu=cortex-r5 -mfloat-abi=hard -mfpu=vfpv3-d16
cortex-a -marm -mcpu=cortex-a53 -mfloat-abi=soft -DCYCLET_CORTEX_A_EVENT_COUNTERS=30
END
exit $status
