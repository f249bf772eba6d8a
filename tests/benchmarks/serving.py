"""Times the server from outside, on loopback: `python -m tests.benchmarks.serving`.

Every answer is checked once the clock has stopped. CPU time and memory come from /proc, so this
needs Linux.
"""

import os
import re
import secrets
import selectors
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from engine import Board, Difficulty, Shape
from engine.generator import Recipe
from engine.search import count

OURS = (sys.executable, "-m", "sudoku_tui", "--serve", "--headless", "--port", "0")
HTTP_SERVER = (sys.executable, "-u", "-m", "http.server", "--bind", "127.0.0.1", "0", "--directory")
COSTLIEST = ("/12x12.txt", "/5x5/extreme.txt", "/4x4/hard.txt", "/7x7.txt")


class Host(NamedTuple):
    pid: int
    port: int

    @property
    def cpu_seconds(self):
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    @property
    def megabytes(self):
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


class Rate(NamedTuple):
    per_second: float
    cpu_microseconds: float  # the server's own, for each request
    megabytes: float


class Soak(NamedTuple):
    requests: int
    failures: int
    per_second: float
    megabytes: list[float]  # after each tenth


class Latency(NamedTuple):
    median_ms: float
    worst_ms: float


def rates(requests=10_000, at_once=4, command=OURS):
    """`http.server` with a fixed file beside ours, by name.

    Few requests go at once because `http.server` drops connections past a backlog of 5.
    """
    seed = secrets.token_hex(4)
    seeds = [f"{seed}-{number}" for number in range(requests)]
    fixed, easy = Recipe().puzzle(seed), Recipe(difficulty=Difficulty.EASY).puzzle(seed)
    found = {}

    def measure(name, host, paths):
        fetch_all(host.port, paths[:1], 1)
        cpu, start = host.cpu_seconds, time.perf_counter()
        replies = fetch_all(host.port, paths, at_once)
        seconds, cpu = time.perf_counter() - start, host.cpu_seconds - cpu
        found[name] = Rate(requests / seconds, 1e6 * cpu / requests, host.megabytes)
        return [board_in(reply) for reply in replies]

    with tempfile.TemporaryDirectory() as folder, hosted((*HTTP_SERVER, folder)) as peer:
        Path(folder, "board.txt").write_text(f"{fixed}\n")
        assert set(measure("http.server", peer, ["/board.txt"] * requests)) == {fixed}
    with hosted(command) as ours:
        boards = measure("/board.txt", ours, ["/board.txt"] * requests)
        assert len(set(filter(is_puzzle, boards))) == requests
        boards = measure("a new seed each", ours, [f"/3x3/any/{each}.txt" for each in seeds])
        assert boards == [Recipe().puzzle(each) for each in seeds]
        boards = measure("one graded seed, kept", ours, [f"/3x3/easy/{seed}.txt"] * requests)
        assert set(boards) == {easy}
    return found


def soak(requests=100_000, at_once=100, command=OURS):
    """Failures and memory over a long run of /board.txt."""
    failures, seconds, megabytes = 0, 0, []
    with hosted(command) as ours:
        for _ in range(10):
            start = time.perf_counter()
            replies = fetch_all(ours.port, ["/board.txt"] * (requests // 10), at_once)
            seconds += time.perf_counter() - start
            megabytes.append(ours.megabytes)
            failures += sum(not is_puzzle(board_in(reply)) for reply in replies)
    return Soak(requests, failures, requests / seconds, megabytes)


def latency(idle=500, costly=100, samples=200, command=OURS):
    """The wait for /board.txt while connections idle and the costliest boards are on order."""
    waits = []
    with hosted(command) as ours, ExitStack() as connections:
        for number in range(idle + costly):
            client = connections.enter_context(socket.create_connection(("127.0.0.1", ours.port)))
            if number >= idle:
                client.sendall(request_for(COSTLIEST[number % len(COSTLIEST)]))
        for _ in range(samples):
            time.sleep(0.02)
            start = time.perf_counter()
            (reply,) = fetch_all(ours.port, ["/board.txt"], 1)
            waits.append(1000 * (time.perf_counter() - start))
            assert is_puzzle(board_in(reply))
    return Latency(statistics.median(waits), max(waits))


@contextmanager
def hosted(command):
    """Runs a server that prints its address first, and reads its log as a file would."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        reader = Thread(target=process.stdout.read)
        try:
            port = int(re.search(rb"http://127.0.0.1:(\d+)/", process.stdout.readline())[1])
            reader.start()
            yield Host(process.pid, port)
        finally:
            process.terminate()
        reader.join()


def request_for(path):
    return f"GET {path} HTTP/1.0\r\nHost: localhost\r\nAccept: */*\r\n\r\n".encode()


def fetch_all(port, paths, at_once):
    """The raw replies, in order. A request that failed has an empty one."""
    replies = [b""] * len(paths)
    unsent = list(enumerate(paths))[::-1]
    with selectors.DefaultSelector() as selector:
        while unsent or selector.get_map():
            while unsent and len(selector.get_map()) < at_once:
                index, path = unsent.pop()
                client = socket.socket()
                with suppress(OSError):  # the read below then fails too
                    client.connect(("127.0.0.1", port))
                    client.sendall(request_for(path))
                selector.register(client, selectors.EVENT_READ, index)
            ready = selector.select(timeout=30)
            assert ready, "the server stopped answering"
            for key, _ in ready:
                try:
                    piece = key.fileobj.recv(65536)
                except OSError:
                    piece = replies[key.data] = b""
                replies[key.data] += piece
                if not piece:
                    selector.unregister(key.fileobj).fileobj.close()
    return replies


def board_in(reply):
    """The board of a whole and successful reply, or None."""
    head, _, body = reply.partition(b"\r\n\r\n")
    if not head.startswith(b"HTTP/1.0 200 ") or b"Content-Length: %d\r" % len(body) not in head:
        return None
    width, height, *cells = map(int, body.replace(b"_", b"0").split())
    return Board(Shape(width, height), cells)


def is_puzzle(board):
    return board is not None and count(board, 2) == 1


def main():
    found = rates()
    for name, rate in found.items():
        ratio = rate.per_second / found["http.server"].per_second
        print(
            f"{name:22} {rate.per_second:7,.0f} a second ({ratio:.2f}×), "
            f"{rate.cpu_microseconds:4.0f} µs of CPU each, {rate.megabytes:.0f} MB"
        )
    run = soak()
    print(
        f"{run.requests:,} requests at {run.per_second:,.0f} a second: {run.failures} failed; "
        f"memory from {run.megabytes[0]:.1f} to {run.megabytes[-1]:.1f} MB"
    )
    wait = latency()
    print(f"/board.txt under load: median {wait.median_ms:.1f} ms, worst {wait.worst_ms:.1f} ms")


if __name__ == "__main__":
    main()
