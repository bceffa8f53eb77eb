"""openocd.py TOOL: Debian's OpenOCD reads the RTL of a CVA6 through JTAG, while it runs."""

import re
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path

from lab import HERE, ROOT, Debugger, by_path, cyclet, report, run_all, wait_for


def start(stack, log, command, **more):
    with open(log, "w") as file:
        process = subprocess.Popen(command, stdout=file, stderr=subprocess.STDOUT, **more)
    stack.callback(process.wait)
    stack.callback(process.terminate)


def said(log, pattern):
    return wait_for(lambda: re.search(pattern, Path(log).read_text(), re.M), log, seconds=900)[1]


def until_free():
    """OpenOCD serves one debugger, and turns the next away until it has seen that one go."""

    def is_free():
        log = Path("openocd.log").read_text()
        return log.count("accepting 'gdb' connection") == log.count("dropped 'gdb' connection")

    wait_for(is_free, "OpenOCD", seconds=300)


def probe(*options):
    done = cyclet("report", *options)
    until_free()
    return done


def monitor(port, command):
    with Debugger(socket.create_connection(("127.0.0.1", port), timeout=300)) as debugger:
        answer = debugger.ask("qRcmd," + command.encode().hex())
        text = ""
        while answer != "OK" and answer.startswith("O"):
            text += bytes.fromhex(answer[1:]).decode()
            answer = debugger.receive().decode()
    until_free()
    return text if answer == "OK" else text + bytes.fromhex(answer).decode()


def halts():
    return Path("openocd.log").read_text().count("the core has halted")


def openocd_reads_a_running_core_and_lets_a_halted_one_run():
    with ExitStack() as stack:
        support = ROOT / "tests/support"
        start(
            stack,
            "board.log",
            ["env", "CYCLET_BOARD_ARGS=--jtag 0", ROOT / "boards/run", "--elf", "live.elf", "cva6"]
            + ["-Wall", "-Wextra", "-Werror", f"-I{support}", HERE / "live.c", support / "check.c"],
        )
        jtag = said("board.log", r"JTAG on 127.0.0.1:(\d+)\n")
        cycles = int(said("board.log", r"^(\d+)\n"))
        start(
            stack,
            "openocd.log",
            ["openocd", "-c", f"set JTAG_PORT {jtag}", "-f", ROOT / "boards/cva6/openocd.cfg"]
            + ["-c", "bindto 127.0.0.1; gdb_port 0; telnet_port disabled; tcl_port disabled"]
            + ["-c", "init", "-c", "[target current] configure -event gdb-attach {}"]
            + ["-c", "[target current] configure -event halted {echo {the core has halted}}"]
            + ["-c", "echo ready"],
        )
        stack.callback(lambda: print(Path("openocd.log").read_text()))
        said("openocd.log", "^(ready)")
        port = int(said("openocd.log", r"Listening on port (\d+) for gdb"))
        options = ["--elf", "live.elf", "--gdb", f"127.0.0.1:{port}", "--timeout", 120]

        before = halts()
        done = probe(*options, "--save", "first.log")
        assert not done.stderr and halts() == before, done.stderr + Path("openocd.log").read_text()
        first = by_path(report("first.log"))
        setup = first["main/setup"]
        assert setup["calls"] == 5 and not setup["flags"]
        assert setup["events"]["cycles"]["total"] == cycles
        assert setup["events"]["instructions"]["total"] == 5 * 100

        # This one ends many times during each read.
        assert "torn" in first["main/spin"]["flags"]

        # As OpenOCD is by default.
        monitor(port, "[target current] configure -event gdb-attach {halt 10000}")
        done = probe(*options, "--save", "second.log")
        assert "halted the target" in done.stderr and "may run on" in done.stderr
        assert halts() == before + 1
        spin = by_path(report("second.log"))["main/spin"]
        assert spin["calls"] > first["main/spin"]["calls"]

        # Asking connects, and so halts it once more. That shows that it ran.
        monitor(port, "[target current] configure -event gdb-attach {}")
        assert halts() == before + 2

        # Now it is the user who has halted it.
        done = probe(*options, "--save", "third.log")
        assert not done.stderr, done.stderr
        assert ("halted" in by_path(report("third.log"))["main/spin"]["flags"]) == ("open" in spin)
        assert "halted" in monitor(port, "[target current] curstate")


run_all(globals())
