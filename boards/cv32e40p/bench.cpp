// Clocks a CV32E40P. Both OBI buses grant at once and answer in the next cycle.
#include <err.h>

#include "Vcore.h"
#include "machine.h"

namespace
{

// The interruptor has the addresses of the CLINT on QEMU's virt machine; mtime counts cycles.
constexpr uint32_t MSIP = 0x02000000, MTIMECMP = 0x02004000, MTIME = 0x0200bff8;
constexpr int SOFTWARE_IRQ = 3, TIMER_IRQ = 7, TRAP_STATUS = 125;

uint64_t msip, mtime, mtimecmp = UINT64_MAX;

uint32_t access(uint32_t address, bool write, uint32_t word, unsigned lanes)
{
    const uint32_t pair = address & ~7u, shift = (address & 4) * 8;
    uint64_t *reg = pair == MSIP       ? &msip
                    : pair == MTIMECMP ? &mtimecmp
                    : pair == MTIME    ? &mtime
                                       : nullptr;

    if (reg) {
        if (write)
            *reg = (*reg & ~(uint64_t{UINT32_MAX} << shift)) | uint64_t{word} << shift;
        return static_cast<uint32_t>(*reg >> shift);
    }
    // The core has no input for a bus error, so it cannot trap by itself.
    if (!(write ? machine_write(address, word, lanes) : machine_read(address, &word)))
        errx(TRAP_STATUS, "unexpected trap: nothing answers at address 0x%x", address);
    return word;
}

void cycle(Vcore &core)
{
    core.clk_i = 0;
    core.eval();
    const bool fetch = core.instr_req_o, data = core.data_req_o;
    uint32_t instruction = 0, word = 0;
    // A fetch may be speculative. Outside memory it gives 0, which is illegal if it is executed.
    if (fetch)
        machine_read(core.instr_addr_o, &instruction);
    if (data)
        word = access(core.data_addr_o, core.data_we_o, core.data_wdata_o, core.data_be_o);

    core.clk_i = 1;
    core.eval();
    core.instr_rvalid_i = fetch;
    core.instr_rdata_i = instruction;
    core.data_rvalid_i = data;
    core.data_rdata_i = word;
    core.irq_i = (msip & 1 ? 1u << SOFTWARE_IRQ : 0) | (++mtime >= mtimecmp ? 1u << TIMER_IRQ : 0);
}

} // namespace

int main(int argc, char **argv)
{
    machine_load(argc, argv, false);
    Vcore core;
    core.instr_gnt_i = core.data_gnt_i = 1;
    // Reset acts on a falling edge, as the clock is gated until fetching is enabled.
    for (CData level : {CData{1}, CData{0}, CData{1}}) {
        core.rst_ni = level;
        cycle(core);
    }
    core.fetch_enable_i = 1;
    for (;;)
        cycle(core);
}
