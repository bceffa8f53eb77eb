#include "cyclet_events.h"

#define EIGHT_WIDE 64, 64, 64, 64, 64, 64, 64, 64
static const uint8_t widths[32] = {EIGHT_WIDE, EIGHT_WIDE, EIGHT_WIDE, EIGHT_WIDE};

#define UNIT(event_counters) \
    .counters = (UINT32_C(4) << (event_counters)) - 1, .widths = widths, \
    .raw_counters = CYCLET_RISCV_HPM

CYCLET_DEFINE_CPU(riscv, RISCV, CYCLET_RISCV_CORE_TABLE, .name = CYCLET_RISCV_CORE_NAME,
                  UNIT(CYCLET_RISCV_EVENT_COUNTERS), .raw_bits = UINT32_MAX);
CYCLET_DEFINE_WORDS(riscv, RISCV, CYCLET_RISCV_CORE_TABLE,
                    "Any RISC-V core, 32 or 64 bit; run on an emulator",
                    .defaults = "cycles,instructions,cpi");

CYCLET_DEFINE_CPU(cv32e40p, CV32E40P, CYCLET_CV32E40P_TABLE, .name = "cv32e40p", UNIT(16),
                  .raw_bits = 0xffff);
CYCLET_DEFINE_WORDS(cv32e40p, CV32E40P, CYCLET_CV32E40P_TABLE,
                    "OpenHW CV32E40P, with 16 event counters; run on its RTL",
                    .defaults = "cycles,instructions,cpi,memory-accesses");

CYCLET_DEFINE_CPU(qemu_riscv, QEMU_RISCV, CYCLET_QEMU_RISCV_TABLE, .name = "qemu-riscv", UNIT(4),
                  .raw_bits = 0xfffff);
CYCLET_DEFINE_WORDS(qemu_riscv, QEMU_RISCV, CYCLET_QEMU_RISCV_TABLE,
                    "QEMU's RISC-V virt machine; an emulator", .defaults = "cycles,instructions");

/* A core's own table is given by the build, and its words come first. */
const struct cyclet_words *const cyclet_port_catalog[] = {
    &cyclet_words_riscv, &cyclet_words_cv32e40p, &cyclet_words_qemu_riscv, NULL};
