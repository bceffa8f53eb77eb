"""amalgamated.py TOOL: the library as one file, built for size, with no debug information."""

import os
import subprocess

from lab import ROOT, Board, report, run_all, same_records


def a_probe_reads_the_library_as_one_file():
    subprocess.check_call([ROOT / "scripts/amalgamate", "cortex-m", "one"])
    os.environ["CYCLET_BOARD_BARE"] = "1"
    with Board("qemu-m4", "full.c", "-Os", "-ffunction-sections", "-fdata-sections", "one/cyclet.c") as board:
        subprocess.check_call(["arm-none-eabi-strip", "--strip-debug", "--discard-all", board.elf.path])
        for _ in range(2):
            board.to_checkpoint()
            report(*board.options, "--save", "probed.log")
            assert same_records("probed.log", board.to_own_dump()) >= {"load", "bin", "events", "sample"}


run_all(globals())
