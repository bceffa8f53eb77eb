#include "cyclet_events.h"

#define TEN(bits) bits, bits, bits, bits, bits, bits, bits, bits, bits, bits
#define WIDTHS(bits) \
    .widths = (const uint8_t[32]) \
    { \
        64, 64, TEN(bits), TEN(bits), TEN(bits) \
    }
#define COUNTERS(event_counters) .counters = (UINT32_C(4) << (event_counters)) - 1

static const uint8_t widths[32] = {64, 64, TEN(64), TEN(64), TEN(64)};

#define UNIT(event_counters) \
    COUNTERS(event_counters), .widths = widths, .raw_counters = CYCLET_RISCV_HPM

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

/* Firmware carries the names of these only if it is built for them. */
#if defined(CYCLET_DESCRIBE) || defined(CYCLET_RISCV_SIFIVE)
CYCLET_DEFINE_CPU(sifive, SIFIVE, CYCLET_SIFIVE_TABLE, .name = "sifive", COUNTERS(2), WIDTHS(40),
                  .raw_counters = CYCLET_RISCV_HPM, .raw_bits = UINT32_MAX);
CYCLET_DEFINE_WORDS(sifive, SIFIVE, CYCLET_SIFIVE_TABLE,
                    "SiFive's 3, 5 and 7 series; run on our own model",
                    .defaults = "cycles,instructions,cpi,branch-miss-rate");
#endif

#if defined(CYCLET_DESCRIBE) || defined(CYCLET_RISCV_IBEX)
CYCLET_DEFINE_CPU(ibex, IBEX, CYCLET_IBEX_TABLE, .name = "ibex", COUNTERS(10), WIDTHS(40));
CYCLET_DEFINE_WORDS(ibex, IBEX, CYCLET_IBEX_TABLE,
                    "lowRISC Ibex, with 10 event counters; run on our own model",
                    .defaults = "cycles,instructions,cpi,memory-stall-rate");
#endif

#if defined(CYCLET_DESCRIBE) || defined(CYCLET_RISCV_CVA6)
CYCLET_DEFINE_CPU(cva6, CVA6, CYCLET_CVA6_TABLE, .name = "cva6", UNIT(6), .raw_bits = 0x1f);
CYCLET_DEFINE_WORDS(cva6, CVA6, CYCLET_CVA6_TABLE,
                    "OpenHW CVA6 with mhpmevent; run on our own model",
                    .defaults = "cycles,instructions,cpi,l1d-misses,branch-misses");
#endif

#if defined(CYCLET_DESCRIBE) || defined(CYCLET_RISCV_CVA6_V4)
CYCLET_DEFINE_CPU(cva6_v4, CVA6, CYCLET_CVA6_V4_TABLE, .name = "cva6-v4", COUNTERS(14), WIDTHS(32));
CYCLET_DEFINE_WORDS(cva6_v4, CVA6, CYCLET_CVA6_V4_TABLE,
                    "OpenHW CVA6 4.2, with fixed counters; run on its RTL",
                    .defaults = "cycles,instructions,cpi,l1d-misses,branch-misses");
#endif

#if defined(CYCLET_DESCRIBE) || defined(CYCLET_RISCV_ESP32C3)
CYCLET_DEFINE_CPU(esp32c3, ESP32, CYCLET_ESP32_TABLE, .name = "esp32-c3", .counters = 0x1,
                  .widths = (const uint8_t[]){32}, .raw_counters = 0x1, .raw_bits = 0x7ff);
CYCLET_DEFINE_WORDS(esp32c3, ESP32, CYCLET_ESP32_TABLE, "Espressif ESP32-C3; run on our own model",
                    .defaults = "cycles");
#endif

#if defined(CYCLET_DESCRIBE) || defined(CYCLET_RISCV_ESP32C6)
CYCLET_DEFINE_CPU(esp32c6, ESP32, CYCLET_ESP32_TABLE, .name = "esp32-c6", .counters = 0x1,
                  .widths = (const uint8_t[]){32}, .raw_counters = 0x1, .raw_bits = 0x7ff);
CYCLET_DEFINE_WORDS(esp32c6, ESP32, CYCLET_ESP32_TABLE, "Espressif ESP32-C6; run on our own model",
                    .defaults = "cycles");
#endif

/* A name is looked up in the running CPU's words first, and then in this order. */
const struct cyclet_words *const cyclet_port_catalog[] = {
#if defined(CYCLET_DESCRIBE) || defined(CYCLET_RISCV_SIFIVE)
    &cyclet_words_sifive,
#endif
#if defined(CYCLET_DESCRIBE) || defined(CYCLET_RISCV_IBEX)
    &cyclet_words_ibex,
#endif
#if defined(CYCLET_DESCRIBE) || defined(CYCLET_RISCV_CVA6)
    &cyclet_words_cva6,
#endif
#if defined(CYCLET_DESCRIBE) || defined(CYCLET_RISCV_CVA6_V4)
    &cyclet_words_cva6_v4,
#endif
#if defined(CYCLET_DESCRIBE) || defined(CYCLET_RISCV_ESP32C3)
    &cyclet_words_esp32c3,
#endif
#if defined(CYCLET_DESCRIBE) || defined(CYCLET_RISCV_ESP32C6)
    &cyclet_words_esp32c6,
#endif
    &cyclet_words_riscv,   &cyclet_words_cv32e40p, &cyclet_words_qemu_riscv, NULL};
