// Clocks a CV32E40P. Both OBI buses grant at once and answer in the next cycle.
#include "Vcore.h"
#include "clint.h"
#include "machine.h"

namespace
{

constexpr int SOFTWARE_IRQ = 3, TIMER_IRQ = 7;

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
        word =
            clint_or_machine(core.data_addr_o, core.data_we_o, core.data_wdata_o, core.data_be_o);

    core.clk_i = 1;
    core.eval();
    core.instr_rvalid_i = fetch;
    core.instr_rdata_i = instruction;
    core.data_rvalid_i = data;
    core.data_rdata_i = word;
    clint_tick();
    core.irq_i =
        (clint_software_irq() ? 1u << SOFTWARE_IRQ : 0) | (clint_timer_irq() ? 1u << TIMER_IRQ : 0);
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
