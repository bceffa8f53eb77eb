// Clocks a mor1kx. Both Wishbone buses take two cycles a word, in bursts too.
#include "Vcore.h"
#include "machine.h"

namespace
{

void cycle(Vcore &core)
{
    core.clk = 0;
    core.eval();
    const bool fetch = core.iwbm_cyc_o && core.iwbm_stb_o && !core.iwbm_ack_i && !core.iwbm_err_i;
    const bool data = core.dwbm_cyc_o && core.dwbm_stb_o && !core.dwbm_ack_i && !core.dwbm_err_i;
    uint32_t instruction = 0, word = 0;
    const bool fetched = fetch && machine_read(core.iwbm_adr_o, &instruction);
    const bool answered =
        data && (core.dwbm_we_o ? machine_write(core.dwbm_adr_o, core.dwbm_dat_o, core.dwbm_sel_o)
                                : machine_read(core.dwbm_adr_o, &word));

    core.clk = 1;
    core.eval();
    core.iwbm_ack_i = fetched;
    core.iwbm_err_i = fetch && !fetched;
    core.iwbm_dat_i = instruction;
    core.dwbm_ack_i = answered;
    core.dwbm_err_i = data && !answered;
    core.dwbm_dat_i = word;
}

} // namespace

int main(int argc, char **argv)
{
    constexpr int RESET_CYCLES = 8;

    machine_load(argc, argv, true);
    Vcore core;
    core.rst = 1;
    for (int i = 0; i < RESET_CYCLES; i++)
        cycle(core);
    core.rst = 0;
    for (;;)
        cycle(core);
}
