// Clocks top.sv, answers its transfers, and with --jtag PORT lets a debugger drive its JTAG pins.
#include <cstring>
#include <err.h>
#include <unistd.h>

#include "Vcore.h"
#include "Vcore__Dpi.h"
#include "clint.h"
#include "jtag.h"
#include "machine.h"

namespace
{

constexpr int RESET_CYCLES = 4, NOT_RUN = 126, TRAP_STATUS = 125;

// A cycle of the core is slow to simulate and an edge of TCK is not, so TCK is the faster clock.
constexpr int JTAG_EDGES_PER_CYCLE = 8;

void cycle(Vcore &top)
{
    top.clk = 0;
    top.eval();
    top.clk = 1;
    top.eval();
    clint_tick();
}

void drive_jtag(Vcore &top)
{
    jtag_pins pins;

    for (int edge = 0; edge < JTAG_EDGES_PER_CYCLE && jtag_next(top.tdo, &pins); edge++) {
        top.tck = pins.tck;
        top.tms = pins.tms;
        top.tdi = pins.tdi;
        top.eval();
    }
}

} // namespace

int bench_transfer(int address, svBit write, int word, int lanes)
{
    return clint_or_machine(address, write, word, lanes);
}

// A debugger that asks for a wrong address must not end the run. It reads 0.
int bench_debug_transfer(int address, svBit write, int word, int lanes)
{
    uint32_t read = 0;

    write ? machine_write(address, word, lanes) : machine_read(address, &read);
    return read;
}

int bench_interrupts()
{
    return clint_timer_irq() << 1 | clint_software_irq();
}

void bench_refuse_atomic()
{
    errx(TRAP_STATUS, "unexpected trap: this board's memory takes no atomic instruction");
}

int main(int argc, char **argv)
{
    const bool jtag = argc == 4 && !strcmp(argv[2], "--jtag");

    if (argc > 2 && !jtag)
        errx(NOT_RUN, "the only simulator argument is --jtag PORT");
    machine_load(argc, argv, false);
    if (jtag)
        jtag_listen(argv[3]);

    // The core logs each instruction to a file in the working directory, unless none can be made.
    if (chdir("/proc"))
        err(NOT_RUN, "/proc");

    // TCK stands still, so the JTAG side is reset only by a falling edge.
    Vcore top;
    top.rst_n = 1;
    top.eval();
    top.rst_n = 0;
    for (int i = 0; i < RESET_CYCLES; i++)
        cycle(top);
    top.rst_n = 1;
    for (;;) {
        cycle(top);
        if (jtag)
            drive_jtag(top);
    }
}
