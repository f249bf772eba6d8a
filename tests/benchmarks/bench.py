"""What every group works with: the options, a scratch folder, and a stopwatch for commands."""

import os
import resource
import statistics
import subprocess
import sysconfig
from contextlib import contextmanager, nullcontext
from math import ceil
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from tests.benchmarks.table import Cost

OURS = Path(sysconfig.get_path("scripts"), "sudoku-tui")
ONE_JOB = ("--jobs", 1)


class Missing(Exception):
    """Names an option that a group cannot do without."""


class Run(NamedTuple):
    cost: Cost
    output: bytes
    status: int


class Bench:
    def __init__(self, options, folder):
        self.options = options
        self.folder = folder

    def need(self, option):
        if value := getattr(self.options, option):
            return value
        raise Missing(option)

    def scaled(self, count):
        return ceil(count * self.options.scale)

    def file(self, data, name="puzzles.txt"):
        path = self.folder / name
        path.write_bytes(data)
        return path

    def run(self, *command, one_core=True, may_fail=False):
        """One whole command, from start to exit, with its output going to a file."""
        output, memory = self.folder / "output", self.folder / "memory"
        # GNU time measures the memory, since a child of this process would inherit its peak.
        timed = ["time", "--quiet", "--format=%M", f"--output={memory}", *map(str, command)]
        clock = _children_cpu if one_core and self.options.cpu else perf_counter
        with output.open("wb") as file, _one_core() if one_core else nullcontext():
            start = clock()
            done = subprocess.run(timed, stdout=file, stderr=subprocess.PIPE, check=False)
            seconds = clock() - start
        assert may_fail or not (done.returncode or done.stderr), done
        cost = Cost(seconds, int(memory.read_text()) * 1024 / 1e6)
        return Run(cost, output.read_bytes(), done.returncode)

    def cost(self, *command, expected, one_core=True):
        run = self.run(*command, one_core=one_core)
        assert run.output == expected, f"a wrong answer from {command}"
        return run.cost


def in_turns(*measures, rounds=3):
    """Each measure's median cost, taking them in turn so that all meet the same noise."""
    samples = [[measure() for measure in measures] for _ in range(rounds)]
    return [statistics.median_low(costs) for costs in zip(*samples, strict=True)]


def name_of(command):
    return Path(command[0]).name


@contextmanager
def _one_core():
    """Children inherit the cores that this process may use."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def _children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
