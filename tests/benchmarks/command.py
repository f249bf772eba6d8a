"""Times the installed product beside its peers, and prints a Markdown table.

A wrong answer ends the run. What lacks its corpus or its peer is skipped, with a note.
Needs Linux and GNU time.
"""

import argparse
import os
import platform
import shlex
import tempfile
from pathlib import Path

import engine
from engine.search import COMPILED
from tests.benchmarks import generating, rating, scaling, serving, solving, waiting
from tests.benchmarks.bench import Bench, Missing
from tests.benchmarks.table import HEADER, LEGEND

GROUPS = {
    "solve": solving.classic,
    "large": solving.large,
    "start": solving.start,
    "jobs": scaling.rows,
    "ungraded": generating.ungraded,
    "graded": generating.graded,
    "rate": rating.rows,
    "serve": serving.rows,
    "play": waiting.in_the_terminal,
    "waits": waiting.rows,
}


def parse_options():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    add, command = parser.add_argument, {"type": shlex.split, "metavar": "COMMAND"}
    add("--corpus", type=Path, metavar="FOLDER", help="public puzzles, in 9x9/, large/ and logic/")
    add("--solver", **command, action="append", help="given a 9×9 FILE, prints each only solution")
    add("--generator", **command, help="given a COUNT, prints that many 9×9 puzzles")
    add("--solo", **command, help="Solo, from Simon Tatham's puzzles")
    add("--hodoku", **command, help="a Python that can import hodoku-py")
    add("--only", choices=GROUPS, action="append", help="run this group")
    add("--cap", type=int, default=20, metavar="SECONDS", help="the time allowed a large board")
    add("--scale", type=float, default=1, help="shrinks the inputs, for a quick look")
    add("--cpu", action="store_true", help="time one-core commands in CPU time, on a busy machine")
    parser.epilog = "--solver and --only may be repeated."
    return parser.parse_args()


def main():
    options = parse_options()
    print(
        f"{Path(engine.__file__).parent} ({'compiled' if COMPILED else 'NOT compiled'}), "
        f"Python {platform.python_version()}, {os.cpu_count()} {platform.machine()} cores, "
        f"load {os.getloadavg()[0]:.1f}, scale {options.scale:g}, "
        f"{'CPU' if options.cpu else 'elapsed'} time\n\n{HEADER}"
    )
    skipped = []
    for name in options.only or GROUPS:
        with tempfile.TemporaryDirectory() as folder:
            try:
                for row in GROUPS[name](Bench(options, Path(folder))):
                    print(row, flush=True)
            except Missing as missing:
                skipped.append(f"Skipped `{name}`, which needs `--{missing}`.")
    print("", LEGEND, *skipped, sep="\n")


if __name__ == "__main__":
    main()
