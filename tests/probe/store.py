"""store.py TOOL FOLDER: makes samples of today's images, for later releases to open.

Run it when a release changes the layout's lists, and give it a new folder. Never change an old one.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from lab import Board, layout_lists

# The constants get a segment of their own, so that the code can be cut out of the file.
SMALL = ["-Os", "-ffunction-sections", "-fdata-sections"]
SMALL += ["-Wl,-z,max-page-size=16,--section-start=.rodata=0x80200000"]
FOLDER = Path(sys.argv[2]).resolve()


def store(folder, objcopy, *arguments, **more):
    folder.mkdir(parents=True)
    with Board(*arguments, *SMALL, **more) as board:
        board.to_checkpoint()
        (folder / "ram.bin").write_bytes(board.ram())
        shutil.copy(board.to_own_dump(), folder)

    # The reader needs neither the code nor debug information.
    Path("nothing").touch()
    no_code = ["--strip-debug", "--remove-section=.comment", "--update-section", ".text=nothing"]
    subprocess.check_call([objcopy, *no_code, board.elf.path, folder / "program.elf"])
    (folder / "program.elf").chmod(0o644)


with tempfile.TemporaryDirectory() as work:
    os.chdir(work)
    store(FOLDER, "mipsel-linux-gnu-objcopy", "qemu-74k", "full.c", "-EB")
    store(FOLDER / "cores", "riscv64-unknown-elf-objcopy", "qemu-rv64", "cores.c", "-DCYCLET_CORES=2", harts=2)
lines = [f"{owner} {' '.join(entry)}\n" for owner, entries in layout_lists().items() for entry in entries]
(FOLDER / "lists.txt").write_text("".join(lines))
