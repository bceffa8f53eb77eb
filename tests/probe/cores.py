"""cores.py TOOL: two harts, with a timer and events that take turns."""

from lab import Board, by_path, image_options, report, run_all, same_records


def a_probe_reads_both_cores():
    with Board("qemu-rv64", "cores.c", "-DCYCLET_CORES=2", harts=2) as board:
        board.to_checkpoint()
        found = report(*board.options, "--save", "probed.log")
        assert report(*image_options(board.elf, board.ram())) == found
        assert same_records("probed.log", board.to_own_dump()) >= {"timer", "ratio", "load", "sample", "events"}
    regions = by_path(found)
    assert found["passes"] > 1 and regions["mover/moved/fft"]["calls"] == 2 * 9
    for task in "first", "second":
        assert regions[f"{task}/wait"]["open"] == {"calls": 1, "running": True}


run_all(globals())
