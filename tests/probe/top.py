"""top.py TOOL FORGE: `cyclet top` in a real terminal."""

import os
import re
import select
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from lab import HERE, TOOL, Board, Elf, StandIn, by_path, cyclet, frame, report, run_all, wait_for

FORGE = str(Path(sys.argv[2]).resolve())
ELF = Elf(HERE / "image-1/program.elf")
RAM = (HERE / "image-1/ram.bin").read_bytes()


class Terminal:
    """A tmux server of the test's own, with the tool in it."""

    def __init__(self, *arguments, before=""):
        self.socket = tempfile.mkdtemp(dir=".") + "/tmux"
        command = before + shlex.join([TOOL, "top", *map(str, arguments)])
        shell = f'trap : INT; {command}; echo "status $?"; stty -a | grep -o ".icanon"; sleep 600'
        self.tmux("-f", "/dev/null", "new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", shell)

    def tmux(self, *arguments):
        return subprocess.check_output(["tmux", "-u", "-S", self.socket, *arguments], text=True)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if failure:
            print(self.screen())
        self.tmux("kill-server")

    def screen(self):
        return self.tmux("capture-pane", "-p")

    def shows(self, *patterns):
        """Waits for a screen that has them all, in this order. A space stands for several."""
        pattern = r"[\s\S]*".join(each.replace(" ", r"\s+") for each in patterns)
        return wait_for(lambda: re.search(pattern, self.screen(), re.M), pattern)

    def quits(self, key="q"):
        self.tmux("send-keys", key)
        self.shows("^status 0", "^ icanon")


def dump(regions, loads=(), flags=0):
    """A region is a name, calls and cycles. It has no regions inside, and 7 misses in a call."""
    records = ["begin,cpu=toy,passes=1", "event,e=0,name=cycles,portable=cycles", "event,e=1,name=misses"]
    records += ["load,e=0,kind=%d,runs=%d,total=%d,name=%s" % load for load in loads]
    records += ["context,c=0,kind=0,name=main"]
    for r, (name, calls, cycles) in enumerate(regions, 1):
        records += [f"region,r={r},c=0,calls={calls},flags={flags if r == 1 else 0},name={name}"]
        for e, total in enumerate([cycles, 7 * calls]):
            records += [f"count,r={r},e={e},n={calls},total={total},self={total}"]
    return subprocess.check_output(FORGE, input="\n".join(records).encode() + b"\n")


def add(*arguments, **more):
    with open("log", "ab") as log:
        log.write(b"other output\n" + dump(*arguments, **more))


def it_shows_the_last_interval_and_sorts_it():
    add([("fft", 10, 9000), ("crc", 5, 1000), ("boot", 1, 50)], [(0, 3, 900, "idle"), (1, 1, 100, "uart")])
    with Terminal("log", "--save", "saved.log") as top:
        top.shows("^toy: cycles so far", "^idle 3 900 90.0% task 300", "^fft 10 9000", "^crc", "^boot")
        add(
            [("fft", 12, 10000), ("crc", 105, 4000), ("boot", 1, 50)],
            [(0, 4, 1150, "idle"), (1, 11, 850, "uart")],
            flags=8,
        )
        top.shows(
            "cycles in the last",
            "^uart 10 750 75.0% handler 75$",
            "^idle 1 250 25.0% task 250$",
            "^crc 100 3000 75.0% 3000 30$",
            "^fft 2 1000 25.0% 1000 500 wrapped$",
            "^wrapped: .*call cyclet_poll more often",
            r"sort \(by self\)",
        )
        assert "boot" not in top.screen()
        top.tmux("send-keys", "s", "s", "s")
        top.shows("^idle", "^uart", "^fft", "^crc", r"\(by mean\)")
        top.tmux("send-keys", "e")
        top.shows("^toy: misses in the last", "^crc 100 700 98.0% 700 7$")
        top.quits()
    assert Path("saved.log").read_bytes() == Path("log").read_bytes()


def a_reset_is_not_taken_for_less_work():
    add([("fft", 10, 9000), ("crc", 5, 1000)])
    add([("fft", 8, 8000), ("crc", 6, 1200)])
    with Terminal("log") as top:
        top.shows("^fft 8 8000 .* 1000$", r"^crc 1 200 .* reset\?$", "give --resets")
    with Terminal("log", "--resets") as top:
        top.shows("in the last", "^fft 8 8000 .* 1000$", "^crc 6 1200 .* 200$")


def a_pipe_may_end_and_a_dump_may_be_damaged():
    first, second, third = (dump([("fft", n, 100 * n)]) for n in (1, 2, 4))
    os.mkfifo("pipe")
    with Terminal("-", before="cat pipe | ") as top:
        with open("pipe", "wb", buffering=0) as pipe:
            top.shows("waiting for results")
            pipe.write(first + second.replace(b"total=200", b"total=900"))
            top.shows("the dump is partial", "^fft 1 100")
            pipe.write(third)
        top.shows("the stream has ended", "^fft 3 300")
        top.quits("C-c")


def names_stay_text_in_a_window_of_any_size():
    names = ["%1b%5b2Jred", "%e6%97%a5%e6%9c%ac", "x" * 100 + "end"] + [f"r{i}" for i in range(40)]
    add([(name, 1, 10**12 - i * 10**10) for i, name in enumerate(names)])
    with Terminal("log") as top:
        top.shows(r"^\\x1b\[2Jred 1 1000.0G", "^日本 1 990.0G", r"^\.\.x+end 1", "^and 24 more$")
        top.tmux("resize-window", "-x", "20", "-y", "3")
        top.shows("q quit")
        top.tmux("resize-window", "-x", "120", "-y", "60")
        top.shows("^r39 ")
        top.quits()


def what_cannot_be_shown_is_refused():
    add([("fft", 1, 100)])
    assert "needs a terminal" in cyclet("top", "log", status=2).stderr
    assert "takes a stream of dumps, or" in cyclet("top", status=2).stderr
    for arguments, message in [
        (["missing"], "No such file"),
        (["log", "--event", "mises"], "misses"),
        (["/dev/null"], "no dump found"),
    ]:
        with Terminal(*arguments) as top:
            top.shows(message, "^status 2", "^ icanon")


def it_follows_a_running_board_and_leaves_it_running():
    with Board("qemu-rv64", "full.c") as board:
        board.to_checkpoint(4 + 100)
        board.let_run()
        with Terminal(*board.options, "--interval", 0.2, "--event", "instructions") as top:
            top.shows("instructions in the last", "halted the target for", "^radio .* task")

            # A task does twice the steps of main, which does four times those of the handler.
            def shares():
                row = r"(\S+) \d+ \S+ ([\d.]+)% (?:task|handler)".replace(" ", " +")
                return {name: float(share) for name, share in re.findall(row, top.screen())}

            wait_for(lambda: 1.9 < (s := shares()).get("radio", 0) / s.get("main", 1) < 2.1, "radio")
            wait_for(lambda: 3.8 < (s := shares()).get("main", 0) / s.get("uart", 1) < 4.2, "uart")
            top.shows("\\[radio\\] send", "frame/fft")
            top.quits()
        assert board.is_running()


def a_server_that_never_stops_talking_is_interrupted():
    def chatter(wire, request):
        if request == b"c":
            while not select.select([wire.connection], [], [], 0)[0] or b"\x03" not in wire.connection.recv(65536):
                wire.connection.sendall(frame(b"O41") * 100)
            wire.send(b"S02")

    server = StandIn(ELF, RAM, b"S02", chatter)
    with Terminal(*server.options, "--interval", 0.1) as top:
        top.shows("in the last")


def a_halt_that_may_count_as_work_is_flagged():
    """The stored program is for a MIPS core, whose Count may run on in debug mode."""
    state = [bytes(len(RAM))]
    server = StandIn(ELF, lambda _: state[0], stop=b"S02")
    with Terminal(*server.options, "--interval", 0.1, "--save", "saved.log") as top:
        top.shows("has not called cyclet_start")
        state[0] = RAM
        top.shows("in the last", "counters may run on", "^radio .* halted$", "^halted: ")
        top.quits()
    server.thread.join()
    assert server.requests[-1] == b"c"
    for number, flagged in (1, False), (2, True):
        regions = by_path(report("--dump", number, "saved.log"))
        assert ("halted" in regions["logger/flush"]["flags"]) == flagged
        assert "halted" not in regions["radio/send"]["flags"]


run_all(globals())
