"""races.py TOOL BOARD: a target that is stopped at each instruction, or that runs during a read."""

import random
import sys

from lab import Board, StandIn, by_path, cyclet, image_options, report, run_all

PART = 1024
FIGURES = ("samples", "total", "self", "min", "max", "last")


def rows_of(found):
    """The figures of each region and histogram, and whether they are flagged as torn."""
    rows = {
        path: (
            [region["calls"], region["interruptions"], region["elapsed"]["total"]]
            + [figures[key] for figures in region["events"].values() for key in FIGURES],
            "torn" in region["flags"],
        )
        for path, region in by_path(found).items()
    }
    for path, region in by_path(found).items():
        rows[path][0].append(region.get("worst", {}).get("elapsed"))
    for histogram in found["histograms"]:
        rows["histogram"] = (histogram["bins"], "torn" in histogram["flags"])
    return rows


def to_last_scene(board):
    board.to_checkpoint(4 + 3)


def a_stop_at_any_instruction_gives_whole_figures_or_a_flag():
    with Board(sys.argv[2], "full.c") as board:
        elf = board.elf
        to_last_scene(board)
        earlier = board.ram()
        board.to_checkpoint(8)
        images = [board.ram()]
        laps = slice(elf.symbols["laps"] - elf.ram, elf.symbols["laps"] - elf.ram + 4)

        # Reading all of it at each step would be slow, so only what laps have changed is read.
        parts = [at for at in range(0, len(earlier), PART) if earlier[at:][:PART] != images[0][at:][:PART]]
        with board.debugger() as debugger:
            while images[-1][laps] == images[0][laps]:
                debugger.ask("s")
                image = bytearray(images[-1])
                asked = [(elf.ram + at, min(PART, len(image) - at)) for at in parts]
                for at, part in zip(parts, debugger.read_each(asked)):
                    image[at : at + len(part)] = part
                images += [bytes(image)] * (image != images[-1])
        assert images[-1] == board.ram()

    # Each region ends once in a lap, so it has its figures of before or of after.
    reports = [report(*image_options(elf, image)) for image in images]
    first, last = rows_of(reports[0]), rows_of(reports[-1])
    assert not any(torn for _, torn in [*first.values(), *last.values()])
    caught = set()
    load = [0] * len(reports[0]["load"])
    for step, found in enumerate(reports):
        for path, (figures, torn) in rows_of(found).items():
            if figures not in (first[path][0], last[path][0]):
                assert torn, f"{path} in image {step}: {figures}"
                caught.add(path)
        if "torn" not in found["load"][0]["flags"]:
            now = [row["total"] for row in sorted(found["load"], key=lambda r: (r["event"], r["name"]))]
            assert all(a <= b for a, b in zip(load, now)), f"image {step}: {load} fell to {now}"
            load = now
    print(len(images), "images")
    assert caught == first.keys(), first.keys() - caught


def a_stop_while_records_are_made_gives_whole_figures_or_a_flag():
    """A first lap is long, so only some of its instructions are tried."""
    dice = random.Random(1)
    with Board(sys.argv[2], "full.c") as board:
        board.to_checkpoint(4)
        board.to_checkpoint(function="cyclet_trace_start")
        images, laps = [board.ram()], board.elf.symbols["laps"] - board.elf.ram
        with board.debugger() as debugger:
            while not images[-1][laps]:
                for _ in range(dice.randrange(1, 100)):
                    debugger.ask("s")
                images.append(debugger.read(board.elf.ram, board.elf.ram_size))
    rows = [rows_of(report(*image_options(board.elf, image))) for image in dict.fromkeys(images)]
    print(len(rows), "images")
    assert not rows[0].keys() - {"histogram"} and len(rows[-1]) > 5
    for step, found in enumerate(rows):
        for path, (figures, torn) in found.items():
            has_ended = figures and figures[0]
            assert torn or not has_ended or figures == rows[-1][path][0], f"{path} in image {step}: {figures}"


def a_read_of_a_running_target_is_tried_again_or_flagged():
    with Board(sys.argv[2], "full.c") as board:
        elf = board.elf
        to_last_scene(board)
        laps = []
        for _ in range(40):
            laps.append(board.ram())
            board.to_checkpoint()
    whole = [report(*image_options(elf, lap)) for lap in laps]
    truth = [rows_of(each) for each in whole]
    outcomes = set()
    for seed in range(30):
        dice, now = random.Random(seed), [0]
        end = dice.choice([1, 2, 4, len(laps) - 1])

        def ram(_, dice=dice, now=now, end=end):
            now[0] += now[0] < end and dice.random() < (1 / 150 if end <= 4 else 1 / 2000)
            return laps[now[0]]

        def lap_between_reads(_, request, now=now, end=end):
            now[0] += end > 4 and now[0] < end and request[:1] == b"m"

        server = StandIn(elf, ram, meddle=lap_between_reads)
        found = report(*server.options)
        assert not {b"c", b"\x03"} & set(server.requests)
        for path, (figures, torn) in rows_of(found).items():
            is_whole = any(figures == lap[path][0] for lap in truth)
            assert torn or is_whole, f"seed {seed}: {path}"
            assert not torn or end > 4, f"seed {seed}: it came to rest, so {path} could be read"
            outcomes.add((torn, is_whole))
        torn = "torn" in found["load"][0]["flags"]
        assert torn or any(found["load"] == each["load"] for each in whole), f"seed {seed}"
    assert (False, True) in outcomes and any(torn for torn, _ in outcomes)


def a_target_that_is_halted_in_a_mark_is_halted_again():
    with Board(sys.argv[2], "full.c") as board:
        to_last_scene(board)
        board.let_run()
        for _ in range(10):
            assert "torn" not in cyclet("report", *board.options).stdout


run_all(globals())
