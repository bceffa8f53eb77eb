"""cases.py TOOL BOARD FLAG-OR-FILE...: reads another suite's program after each of its cases."""

import sys

from lab import Board, report, run_all, same_records


def after_each_case_a_probe_gives_the_targets_own_dump():
    cases = 0
    with Board(sys.argv[2], "cases.c", "-Wl,--wrap=main,--wrap=cyclet_start_begin", *sys.argv[3:]) as board:
        while True:
            board.to_checkpoint()
            with board.debugger() as debugger:
                if any(debugger.read(board.elf.symbols["cases_are_over"], 4)):
                    break
            report(*board.options, "--save", "probed.log")
            same_records("probed.log", board.to_own_dump())
            cases += 1
    print(cases, "cases")
    assert cases > 1


run_all(globals())
