"""faults.py TOOL: the stored image, and then all that can be wrong with an image or a server."""

import re
import shutil
import signal
import subprocess
import threading
from pathlib import Path

from lab import (
    HERE,
    TOOL,
    Elf,
    Server,
    StandIn,
    address_of,
    by_path,
    cyclet,
    frame,
    image_options,
    layout_lists,
    listen,
    patched,
    refuses,
    report,
    run_all,
    same_records,
    words_of,
)

STORED = HERE / "image-1"
ELF = Elf(STORED / "program.elf")
RAM = (STORED / "ram.bin").read_bytes()
WORDS = words_of(ELF, RAM)

# Where a node has its links in the stored program.
PARENT, LAST_CHILD, SIBLING = 4, 16, 20

# And where its core counts the calls that have ended.
STAMP = ELF.symbols["cyclet_cores"] + 24


def address_of_text(text):
    for start, data in ELF.flash.items():
        if (at := data.find(b"\0" + text + b"\0")) >= 0:
            return start + at + 1
    raise KeyError(text)


def node(name):
    """A frame has the name too, but is in no ring of siblings."""
    named = [at for at, word in WORDS.items() if word == address_of_text(name)]
    return next(at for at in named if WORDS.get(WORDS[at + SIBLING] + PARENT) == WORDS[at + PARENT])


def changed_elf(*changes):
    """Each change is an address, followed by the bytes to put there."""
    image = bytearray(ELF.bytes)
    for address, data in zip(changes[::2], changes[1::2]):
        start, section = next(each for each in ELF.flash.items() if 0 <= address - each[0] < len(each[1]))
        at = ELF.bytes.index(section) + address - start
        image[at : at + len(data)] = data
    Path("changed.elf").write_bytes(image)
    return "changed.elf"


def with_stamp(stamp):
    return patched(ELF, RAM, STAMP, stamp)


def the_stored_image_gives_the_stored_dump():
    done = cyclet("report", *image_options(ELF, RAM), "--save", "saved.log")
    same_records("saved.log", STORED / "console.log")
    assert re.search(r"^\[interrupt\] fault +1 +running$", done.stdout, re.M)
    assert re.search(r"^\[logger\] flush +1 +waiting$", done.stdout, re.M)
    last = "main +begin frame|main +begin wait|main +note queue = -3|fault +begin fault\n\n"
    assert re.search(last.replace("|", "\n.* "), done.stdout), done.stdout
    assert re.search(r"66\.7%.* fft", done.stdout), "samples are named"


def the_stored_image_of_two_64_bit_cores_gives_its_dump():
    folder = STORED / "cores"
    options = image_options(Elf(folder / "program.elf"), (folder / "ram.bin").read_bytes())
    cyclet("report", *options, "--save", "saved.log")
    assert same_records("saved.log", folder / "console.log") >= {"timer", "ratio"}


def each_line_of_a_stored_layout_keeps_its_place():
    now = {owner: iter(entries) for owner, entries in layout_lists().items()}
    for line in (STORED / "lists.txt").read_text().splitlines():
        owner, kind, record, member = line.split()
        assert next(now[owner]) in [(kind, record, member), ("GONE", record, member)], line


def a_wrong_elf_file_is_named():
    ram = image_options(ELF, RAM)[2:]
    refuses("needs --elf", *ram)
    refuses("No such file", "--elf", "missing", *ram)
    refuses("not an ELF file", "--elf", "ram.bin", *ram)
    refuses("does not start cyclet", "--elf", HERE / "../tool/release-0.1.0/program.elf", *ram)
    Path("cut.elf").write_bytes(ELF.bytes[:10000])
    refuses("stripped or cut short", "--elf", "cut.elf", *ram)
    layout = ELF.symbols["cyclet_layout"]
    refuses("layout of version 9", "--elf", changed_elf(layout + 2, b"\x09"), *ram)

    # Another build has its constants elsewhere, or other text in them.
    noted = next(at for at, word in WORDS.items() if word == layout)
    refuses("runs another program", *image_options(ELF, patched(ELF, RAM, noted, layout + 4)))
    ram = image_options(ELF, RAM)[2:]
    refuses("is not the program", "--elf", changed_elf(address_of_text(b"main"), b"x"), *ram)
    renamed = changed_elf(address_of_text(b"flush"), b"blush")
    refuses("is not the program", "--elf", renamed, "--gdb", StandIn(ELF, RAM).address)
    refuses("is not the program.* other names", "--elf", renamed, *ram)
    swapped = changed_elf(address_of_text(b"send"), b"long", address_of_text(b"long"), b"send")
    refuses("is not the program.* other names", "--elf", swapped, *ram)

    # Only the flash shows a name that is not a region's.
    renamed = changed_elf(address_of_text(b"mips74k"), b"x")
    for start, data in ELF.flash.items():
        Path(f"{start}.bin").write_bytes(data)
        ram += ["--ram", f"{start}.bin@{start:#x}"]
    refuses("is not the program.* differ at", "--elf", renamed, *ram)


def a_running_target_with_another_name_is_refused():
    """Its packets are small, so the few reads that are usual do not reach every name."""
    reads = []

    def meddle(wire, request):
        reads.append(request)
        return request == b"qSupported" and not wire.send(b"")

    for name in b"frame", b"send", b"uart", b"flush", b"long", b"sampled":
        server = StandIn(ELF, lambda _: with_stamp(len(reads)), meddle=meddle)
        renamed = changed_elf(address_of_text(name), b"X")
        refuses("is not the program.* differ at", "--elf", renamed, "--gdb", server.address)


def a_bad_image_is_named():
    refuses("has not called cyclet_start, was reset", *image_options(ELF, bytes(len(RAM))))
    refuses("has not started", *image_options(ELF, b"\xa5" * len(RAM)))
    for size in 0, 100, node(b"flush") - ELF.ram + 8:
        refuses("image is too short", *image_options(ELF, RAM[:size]))
    refuses("not an ELF or HEX", *image_options(ELF, ELF.bytes))
    image_options(ELF, RAM)
    refuses("its address is wrong", "--elf", ELF.path, "--ram", "ram.bin@0x10")
    for text in "ram.bin", "ram.bin@20000000", "ram.bin@0xg", "@0x0":
        refuses("--ram takes a file and the address", "--elf", ELF.path, "--ram", text)
    refuses("ordinary file", "--elf", ELF.path, "--ram", "/dev/zero@0x0")
    refuses("No such file", "--elf", ELF.path, "--ram", "missing@0x0")


def a_corrupt_pointer_is_named_and_not_followed():
    flush, send, outer = node(b"flush"), node(b"send"), node(b"frame")
    first = WORDS[WORDS[outer + LAST_CHILD] + SIBLING]
    for pattern, address, value in [
        ("pointer to a region is corrupt: 0x40001000", flush + LAST_CHILD, 0x40001000),
        ("pointer to a name is corrupt", flush, 0x40001000),
        ("pointer to a region loops", first + SIBLING, first),
        ("region at .* is corrupt", flush + LAST_CHILD, flush),
        ("region at .* is corrupt", send + PARENT, flush),
        ("pointer to a feature loops", *[WORDS[ELF.symbols["cyclet_features"]]] * 2),
    ]:
        ram = patched(ELF, RAM, address, value)
        refuses(pattern, *image_options(ELF, ram))
        server = StandIn(ELF, ram, stop=b"T05")
        refuses(pattern, *server.options)
        server.thread.join()
        assert not any(each.startswith(b"m4000") for each in server.requests), "that is a device"
        assert server.requests[-1] == b"c"


def a_server_that_refuses_stalls_or_hangs_up_is_named():
    def on_read(act, after=0):
        reads = iter(range(1000))
        return StandIn(
            ELF, RAM, meddle=lambda wire, ask: ask[:1] == b"m" and next(reads) >= after and act(wire)
        ).options

    def chatter(wire):
        while True:
            wire.connection.sendall(frame(b"O41") + b"%" + frame(b"alive:0")[1:])

    with listen() as unused:
        address = address_of(unused)
        refuses("no answer in 1 s", "--elf", ELF.path, "--gdb", address, "--timeout", 1)
        unused.shutdown(2)
        refuses("refused. Is the GDB server running", "--elf", ELF.path, "--gdb", address)
    refuses("hung up", "--elf", ELF.path, "--gdb", Server(lambda wire: None).address)
    refuses("hung up", *on_read(lambda wire: wire.connection.shutdown(2) or True, after=1))
    refuses("no answer in 1 s", *on_read(lambda wire: True, after=1), "--timeout", 1)
    refuses("no answer in 1 s", *on_read(chatter), "--timeout", 1)
    for answer in b"E0E", b"", b"12", b"zz" * 400:
        refuses("refuses to read", *on_read(lambda wire, a=answer: wire.send(a) or True))
    refuses("program has ended", *on_read(lambda wire: wire.send(b"W00") or True))
    refuses("over 65536 bytes", *on_read(lambda wire: wire.send(b"0*~" * 1000) or True))
    refuses("wrong checksums", *on_read(lambda wire: wire.connection.sendall(b"$00#00" * 9) or True))


def the_host_is_always_named_by_the_user():
    for text in "3333", ":3333", "host", "":
        refuses("--gdb takes a host and a port", "--elf", ELF.path, "--gdb", text)
    refuses("takes a LOG, --gdb or --ram", "--elf", ELF.path)


def a_server_may_compress_garble_and_cut_its_answers():
    def meddle(wire, request):
        if request[:1] != b"m":
            return False
        answer = re.sub(rb"(.)\1{9}", rb"\1*&", server.answer(request)[:2000])
        wire.connection.sendall(b"$bad#00" + frame(b"O6869") + frame(answer))
        return True

    server = StandIn(ELF, RAM, meddle=meddle)
    assert report(*server.options) == report(*image_options(ELF, RAM))


def only_a_target_that_was_running_is_let_run():
    for stop, options, resumed in [
        (b"S00", [], False),
        (b"S02", [], True),
        (b"T05thread:1;", [], True),
        (b"T05thread:1;", ["--no-resume"], False),
        (b"T0b", [], False),
    ]:
        server = StandIn(ELF, RAM, stop)
        done = cyclet("report", *server.options, *options)
        server.thread.join()
        assert (b"c" in server.requests) == resumed == ("halted the target" in done.stderr)
        assert all(each[:1] in b"q?mc" for each in server.requests)


def openocd_is_asked_who_halted_the_core():
    for stop, output, resumed in [
        (b"S02", b"OpenOCD halt 1000\n", True),
        (b"S02", b"OpenOCD\n", False),
        (b"S05", b"OpenOCD halt 1000\n", False),
        (b"S05", b"unknown command: concat OpenOCD\n", True),
    ]:
        for packets in [output.hex()], ["O" + output.hex(), "OK"]:

            def meddle(wire, request, packets=packets):
                return request.startswith(b"qRcmd") and [wire.send(each.encode()) for each in packets]

            server = StandIn(ELF, RAM, stop, meddle)
            report(*server.options)
            server.thread.join()
            assert (b"c" in server.requests) == resumed, (stop, output, packets)


def a_later_report_flags_what_an_earlier_halt_may_have_spoilt():
    """The stored program is for a MIPS core, whose Count may run on in debug mode."""
    ram = [RAM]
    server = StandIn(ELF, lambda _: ram[0], b"S02", connections=8)

    def flagged(stamp, *options):
        ram[0] = with_stamp(stamp)
        found = report(*server.options, *options)
        rows = {"load": found["load"][0], **by_path(found)}
        return {path for path, row in rows.items() if "halted" in row["flags"]}

    spoilt = {"load", "main/frame", "main/frame/wait", "logger/flush", "interrupt/fault", "span/request"}
    assert not flagged(1000)
    assert flagged(1001) == spoilt
    assert flagged(1002, "--no-resume") == spoilt

    # The chip is reset. That is seen by its stamp, and then before its start.
    assert not flagged(5)
    ram[0] = bytes(len(RAM))
    refuses("was reset", *server.options)
    assert not flagged(6)

    # It gets other firmware.
    server.options[1] = changed_elf(address_of_text(b"finished tasks"), b"x")
    assert not flagged(7)

    shutil.rmtree("cache")
    Path("cache").touch()
    assert "a later report will not know of this halt" in cyclet("report", *server.options).stderr


def ending_the_tool_in_a_read_lets_the_target_run():
    reading, signalled = threading.Event(), threading.Event()

    def meddle(_, request):
        if request[:1] == b"m":
            reading.set()
            signalled.wait()

    server = StandIn(ELF, RAM, b"S02", meddle)
    with subprocess.Popen([TOOL, "report", *server.options]) as tool:
        reading.wait()
        tool.send_signal(signal.SIGTERM)
        signalled.set()
    server.thread.join()
    assert tool.returncode == -signal.SIGTERM and server.requests[-1] == b"c"


def a_failed_read_leaves_a_saved_dump_alone():
    shutil.copy(STORED / "console.log", "saved.log")
    refuses("too short", *image_options(ELF, b""), "--save", "saved.log")
    assert by_path(report("saved.log"))
    refuses("No such file", *image_options(ELF, RAM), "--save", "missing/saved.log")


run_all(globals())
