"""What the probe's tests share: a board under QEMU, a GDB client and a stand-in server.

Every server listens on a loopback port that is opened here. The first argument is the tool.
"""

import json
import os
import re
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TOOL = str(Path(sys.argv[1]).resolve())
os.environ.update(
    LC_ALL="C.UTF-8",
    G_SLICE="always-malloc",
    G_DEBUG="fatal-criticals",
    ASAN_OPTIONS="exitcode=99",
    UBSAN_OPTIONS="exitcode=99",
)


def cyclet(*arguments, status=0, tool=TOOL):
    done = subprocess.run([tool, *map(str, arguments)], capture_output=True, text=True, timeout=300)
    assert done.returncode == status, f"{arguments} gave {done.returncode}: {done.stderr}"
    return done


def report(*arguments, tool=TOOL):
    return json.loads(cyclet("report", "--format", "json", *arguments, tool=tool).stdout)


def refuses(pattern, *arguments):
    done = cyclet("report", *arguments, status=2)
    assert re.search(pattern, done.stderr) and not done.stdout, f"not /{pattern}/: {done.stderr}"


def wait_for(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.05)
    return result


def by_path(found):
    return {"/".join([each["context"], *each["path"]]): each for each in found["regions"]}


def listen():
    return socket.create_server(("127.0.0.1", 0))


def address_of(listener):
    return "127.0.0.1:%d" % listener.getsockname()[1]


def layout_lists():
    """For each owner, the kind, record and member of each line."""
    lists = re.findall(r"#define CYCLET_(\w+)_LAYOUT\(X\)((?:.*\\\n)*.*)", (ROOT / "src/tree/layout.h").read_text())
    return {owner: re.findall(r"X\((\w+), (\w+), (\w+)\)", text) for owner, text in lists}


class Elf:
    """Symbols and sections, by binutils."""

    def __init__(self, path):
        self.path = Path(path)
        self.bytes = self.path.read_bytes()
        self.word = 4 * self.bytes[4]
        self.order = "little" if self.bytes[5] == 1 else "big"
        text = subprocess.check_output(["readelf", "-WSs", path], text=True)
        symbols = re.findall(r"^ *\d+: (\w+) +(\w+) \w+ +\w+ +\w+ +\w+ (\S+)$", text, re.M)
        self.symbols = {name: int(at, 16) for at, _, name in symbols}
        self.sizes = {name: int(size, 0) for _, size, name in symbols}
        sections = re.findall(r"\] (\.\S+) +PROGBITS +(\w+) (\w+) (\w+) \w+ +A", text)
        self.flash = {
            int(at, 16): self.bytes[int(offset, 16) :][: int(size, 16) + 3]
            for _, at, offset, size in sections
        }
        self.ram = self.symbols["board_data_start"]
        self.ram_size = self.symbols["board_bss_end"] - self.ram


def frame(text):
    return b"$%s#%02x" % (text, sum(text) % 256)


class Wire:
    """One end of a connection. It passes over acknowledgements."""

    def __init__(self, connection):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.connection, self.input = connection, b""

    def receive(self):
        """The next packet or interrupt, or None at the end."""
        while not (match := re.search(rb"\$([^#]*)#..|(\x03)", self.input, re.S)):
            more = self.connection.recv(65536)
            if not more:
                return None
            self.input += more
        self.input = self.input[match.end() :]
        if not match[2]:
            self.connection.sendall(b"+")
        return match[2] or match[1]

    def send(self, text):
        self.connection.sendall(frame(text))


class Debugger(Wire):
    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()

    def ask(self, text):
        self.send(text.encode())
        answer = self.receive()
        assert answer is not None, "the board has ended"
        return answer.decode()

    def read_each(self, parts):
        self.connection.sendall(b"".join(frame(b"m%x,%x" % part) for part in parts))
        return [bytes.fromhex(self.receive().decode()) for _ in parts]

    def read(self, address, size):
        starts = range(address, address + size, 2048)
        return b"".join(self.read_each([(at, min(2048, address + size - at)) for at in starts]))


class Board:
    """A program under QEMU. It starts halted."""

    def __init__(self, name, program, *flags, harts=1):
        self.listener = listen()
        self.address = address_of(self.listener)
        self.console = Path(tempfile.mkdtemp(dir=".")) / "console.log"
        fd = self.listener.fileno()
        chardev = f"socket,id=probe,fd={fd},server=on,wait=off,nodelay=on"
        support = ROOT / "tests/support"
        path = self.console.with_name("program.elf")
        arguments = f"-smp {harts} -S -chardev {chardev} -gdb chardev:probe"
        compiler = [flag for flag in flags if flag == "--clang"]
        flags = [flag for flag in flags if flag not in compiler]
        with self.console.open("w") as console:
            self.process = subprocess.Popen(
                [ROOT / "boards/run", *compiler, "--elf", path, name, "-Wall", "-Wextra", "-Werror"]
                + [f"-I{support}", *flags, HERE / program, support / "check.c"],
                env={**os.environ, "CYCLET_BOARD_ARGS": arguments},
                stdout=console,
                pass_fds=[fd],
            )
        self.port = self.listener.getsockname()
        self.listener.close()
        with self.debugger() as debugger:
            debugger.ask("qSupported")
        self.elf = Elf(path)
        self.options = ["--elf", path, "--gdb", self.address]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.send_signal(signal.SIGTERM)
        self.process.wait()

    def debugger(self):
        return Debugger(socket.create_connection(self.port, timeout=600))

    def to_checkpoint(self, count=1, function="checkpoint"):
        at = "0,%x,2" % (self.elf.symbols[function] & ~1)
        with self.debugger() as debugger:
            for _ in range(count):
                for request in "s", "Z" + at, "c", "z" + at:
                    assert debugger.ask(request)[0] in "TO"

    def to_own_dump(self):
        """Runs to the checkpoint after a dump. Some boards' output lags behind."""
        dumps = self.console.read_bytes().count(b",end,digest=")
        self.to_checkpoint()
        whole = re.compile(rb",end,digest=.*\n")
        wait_for(lambda: len(whole.findall(self.console.read_bytes())) > dumps, "the board's dump")
        return self.console

    def let_run(self):
        with self.debugger() as debugger:
            assert debugger.ask("D") == "OK"

    def is_running(self):
        """QEMU answers a connection with a stop reply if that has halted it."""
        with self.debugger() as debugger:
            running = debugger.ask("qC").startswith("T")
            if running:
                debugger.receive()
                debugger.ask("D")
        return running

    def ram(self):
        with self.debugger() as debugger:
            return debugger.read(self.elf.ram, self.elf.ram_size)


def image_options(elf, ram, name="ram.bin"):
    Path(name).write_bytes(ram)
    return ["--elf", elf.path, "--ram", f"{name}@{elf.ram:#x}"]


class Server:
    """Serves so many connections in a thread: `serve` gets a Wire."""

    def __init__(self, serve, connections=1):
        self.listener = listen()
        self.address = address_of(self.listener)
        self.thread = threading.Thread(target=self.run, args=[serve, connections], daemon=True)
        self.thread.start()

    def run(self, serve, connections):
        with self.listener:
            for _ in range(connections):
                with self.listener.accept()[0] as connection, suppress(ConnectionError):
                    serve(Wire(connection))


class Relay(Server):
    """Stands before a board's server, and notes each request."""

    def __init__(self, board):
        self.sent = b""
        super().__init__(lambda wire: self.relay(wire.connection, board.debugger().connection))

    def relay(self, tool, server):
        def back():
            while data := server.recv(65536):
                tool.sendall(data)

        threading.Thread(target=back, daemon=True).start()
        while data := tool.recv(65536):
            self.sent += data
            server.sendall(data)
        server.shutdown(socket.SHUT_RDWR)

    def requests(self):
        self.thread.join()
        return [each.decode() for each in re.findall(rb"\$[^#]*|\x03", self.sent)]


class StandIn(Server):
    """A server for a saved state, after the GDB manual. `stop` is its answer to "?".

    `ram(address)` gives the image from which a word is to be read. `meddle(wire, request)` sees
    each request first, and returns True if it has dealt with it.
    """

    def __init__(self, elf, ram, stop=b"S00", meddle=None, connections=1):
        self.elf, self.stop, self.meddle, self.requests = elf, stop, meddle, []
        self.ram = ram if callable(ram) else lambda _: ram
        super().__init__(self.serve, connections)
        self.options = ["--elf", elf.path, "--gdb", self.address]

    def word(self, address):
        for start, data in [(self.elf.ram, self.ram(address)), *self.elf.flash.items()]:
            if start <= address <= start + len(data) - 4:
                return data[address - start :][:4]
        return None

    def answer(self, request):
        if match := re.fullmatch(rb"m(\w+),(\w+)", request):
            address, size = int(match[1], 16), int(match[2], 16)
            words = [self.word(at) for at in range(address, address + size, 4)]
            whole = not address % 4 and not size % 4 and all(words)
            return b"".join(words).hex().encode() if whole else b"E0E"
        return {b"qSupported": b"PacketSize=4000", b"?": self.stop, b"\x03": b"S02"}.get(request, b"")

    def serve(self, wire):
        while request := wire.receive():
            self.requests.append(request)
            if not (self.meddle and self.meddle(wire, request)) and request != b"c":
                wire.send(self.answer(request))


def patched(elf, ram, address, value):
    at = address - elf.ram
    return ram[:at] + value.to_bytes(elf.word, elf.order) + ram[at + elf.word :]


def words_of(elf, ram):
    """Each pointer-sized word, by its address."""
    form = {"little": "<", "big": ">"}[elf.order] + {4: "I", 8: "Q"}[elf.word]
    return {elf.ram + i * elf.word: word for i, (word,) in enumerate(struct.iter_unpack(form, ram))}


def records(log):
    """The records of the last dump, with a path in the place of each region's number."""
    text = Path(log).read_text(errors="replace")
    lines = re.findall(r"@cyclet1,\d+\.\d+,(.*)\*\w{8}", text[text.rindex("@", 0, text.rindex(".0,begin")) :])
    found = []
    for record in "\n".join(lines).replace("~\n~", "").split("\n"):
        kind, *fields = record.split(",")
        found.append((kind, dict(field.split("=") for field in fields)))
    assert found[0][0] == "begin" and found[-1][0] == "end"
    paths = {}
    for kind, fields in found:
        if own := {"context": "c", "region": "r", "place": "p", "named": "p"}.get(kind):
            outer = fields.get("in") or (kind == "region" and fields["c"])
            paths[fields[own]] = paths.get(outer, "") + "/" + fields["name"]
    return [
        (kind, {k: paths[v] if k in ("c", "r", "p", "in") else v for k, v in fields.items() if k != "data"})
        for kind, fields in found
        if kind != "end"
    ]


def same_records(probed, own):
    """Features may come in another order, and only a probe tells of open regions."""
    ours, theirs = ([each for each in records(log) if each[0] != "open"] for log in (probed, own))
    for kind in {kind for kind, _ in ours + theirs}:
        one, other = ([fields for each, fields in log if each == kind] for log in (ours, theirs))
        differences = [pair for pair in zip(one, other) if pair[0] != pair[1]]
        assert one == other, f"{len(one)} and {len(other)} of {kind}: {differences[:3]}"

    # The timeline's entries hold regions' numbers, so they are compared once they are decoded.
    kinds = {kind for kind, _ in theirs}
    if "timeline" in kinds:
        one, other = (cyclet("report", "--format", "perfetto", log).stdout for log in (probed, own))
        assert one == other
    return kinds


def run_all(tests):
    """A test is a function whose name is a sentence. ONLY=pattern picks some."""
    failed = False
    for name, test in tests.items():
        if name.count("_") < 3 or not callable(test) or not re.search(os.getenv("ONLY", ""), name):
            continue
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            os.environ["XDG_CACHE_HOME"] = folder + "/cache"
            try:
                test()
                print("ok:", name.replace("_", " "), flush=True)
            except Exception:
                traceback.print_exc()
                print("FAILED:", name.replace("_", " "), flush=True)
                failed = True
    sys.exit(failed)
