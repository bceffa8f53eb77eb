"""board.py TOOL BOARD [FLAG...]: reads real programs through QEMU's GDB server."""

import re
import sys

from lab import (
    ROOT,
    Board,
    Relay,
    by_path,
    cyclet,
    image_options,
    refuses,
    report,
    run_all,
    same_records,
    wait_for,
)

BOARD, *FLAGS = sys.argv[2:]


def figures_of(found):
    return sorted(
        [region["path"][-1], event, region["calls"]]
        + [figures[key] for key in ("total", "self", "min", "max", "last")]
        + [bool(figures["flags"])]
        for region in found["regions"]
        for event, figures in region["events"].items()
        if "unavailable" not in figures["flags"]
    )


def figures_said(board):
    rows = [line.split() for line in board.console.read_text().splitlines()[:-1]]
    return sorted([*row[:2], *map(int, row[2:-1]), row[-1] != "0"] for row in rows)


def a_program_with_no_output_code_gives_what_cyclet_get_does():
    with Board(BOARD, "bare.c", *FLAGS) as board:
        assert not {"cyclet_dump", "cyclet_record", "cyclet_print"} & board.elf.symbols.keys()
        assert board.elf.sizes["cyclet_layout"] < 200
        board.to_checkpoint()
        refuses("has not called cyclet_start, was reset", *board.options)
        board.to_checkpoint()
        refuses("cyclet_start failed: .*cache-mises", *board.options)
        board.to_checkpoint()

        relay = Relay(board)
        found = report("--elf", board.elf.path, "--gdb", relay.address, "--save", "saved.log")
        assert len(found["regions"]) == 100
        wait_for(lambda: re.search(r"^end\n", board.console.read_text(), re.M), "the board's figures")
        assert figures_of(found) == figures_said(board)
        assert report("saved.log") == found
        cyclet("diff", "--limit", "cycles=0%", "saved.log", "saved.log")
        assert not board.is_running(), "a halted target stays so"

        requests = relay.requests()
        print(len(requests), "round trips")
        assert len(requests) <= 20
        for request in requests:
            read = re.fullmatch(r"\$m(\w+),(\w+)", request)
            assert request.startswith("$q") or not (int(read[1], 16) | int(read[2], 16)) % 4

        # The pool is on the stack, so it takes a second image.
        options = image_options(board.elf, board.ram())
        refuses("image is too short", *options)
        stack = board.elf.symbols["board_stack_top"] - 65536
        with board.debugger() as debugger, open("stack.bin", "wb") as file:
            file.write(debugger.read(stack, 65536))
        assert report(*options, "--ram", f"stack.bin@{stack:#x}") == found

        # Each call does the same work, so one that held a pause would stand out.
        board.let_run()
        calls = []
        for _ in range(4):
            done = cyclet("report", *board.options, "--save", "saved.log")
            assert re.search(r"halted the target for \d+ ms; its counters stood", done.stderr)
            assert board.is_running()
            spin = by_path(report("saved.log"))["main/spin"]
            calls.append(spin["calls"])
        assert calls == sorted(set(calls))
        cycles = spin["events"]["cycles"]
        assert cycles["max"] < 1.1 * cycles["min"] and not cycles["flags"], cycles


def a_probe_gives_the_records_of_the_targets_own_dump():
    kinds = set()
    with Board(BOARD, "full.c", *FLAGS) as board:
        for _ in range(2):
            board.to_checkpoint()
            found = report(*board.options, "--save", "probed.log")
            report(*image_options(board.elf, board.ram()), "--save", "image.log")
            kinds |= same_records("probed.log", board.to_own_dump())
            same_records("image.log", board.console)
            assert {path: each["open"] for path, each in by_path(found).items() if "open" in each} == {
                "main/frame": {"calls": 1, "running": False},
                "main/frame/wait": {"calls": 2, "running": False},
                "logger/flush": {"calls": 1, "running": False},
                "interrupt/fault": {"calls": 1, "running": True},
            }

    # A record that this program does not write would go unchecked.
    (page,) = (ROOT / "docs").rglob("dump-format.md")
    documented = set(re.findall(r"^\| `([a-z]+)` \| .*`.*\| (?!From `cyclet run`)", page.read_text(), re.M))
    has_ratios = BOARD.startswith("qemu-rv")  # the others count only cycles
    assert documented - kinds == {"end", "open"} | (set() if has_ratios else {"ratio"}), documented - kinds


run_all(globals())
