"""The table of results."""

from typing import NamedTuple

HEADER = """\
| Work | Ours | Peer | Ratio | Target | Result | Peak memory | Notes |
|---|--:|--:|--:|--:|---|--:|---|"""

LEGEND = """\
The ratio is the peer's time over ours: more is better, and a target of 0.5× means within twice the
peer's time. Peak memory is that of our largest process, with the peer's in brackets.

| Answers | Check |
|---|---|
| Solutions, hints and explanations | Every one, by `tests/checker.py`. In a big 9×9 file, the \
checker passes the solutions of the set, and each answer must equal one of them shuffled alike. |
| Generated puzzles | Every one is new, and by our engine has one solution and its difficulty. A \
sample of each run has one solution by the plain SAT model too. |
| Served puzzles | Every one, by our engine |
| Counts | Every one, by the plain SAT model |
| Ratings | The same by command, by library and on any number of cores |
| PDFs | Only that there are pages for the puzzles and more for the solutions |
| Key presses | Only that something is painted |
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float | None = None

    def each_of(self, count):
        return self._replace(seconds=self.seconds / count)

    def __str__(self):
        rounded = float(f"{self.seconds:.3g}")
        unit, size = ("s", 1) if rounded >= 1 else ("ms", 1e-3) if rounded >= 1e-3 else ("µs", 1e-6)
        return f"{rounded / size:g} {unit}"


class Row(NamedTuple):
    work: str
    ours: Cost
    peer: str = ""
    theirs: Cost | None = None
    target: float | None = None  # the least ratio
    provided: bool | None = None  # whether what else the target asks for holds
    note: str = ""

    def __str__(self):
        ratio = self.theirs and self.theirs.seconds / self.ours.seconds
        met = self.provided is not False and (not self.target or ratio >= self.target)
        memory = f"{self.ours.megabytes:.0f} MB" if self.ours.megabytes else ""
        if self.theirs and self.theirs.megabytes:
            memory += f" ({self.theirs.megabytes:.0f})"
        cells = (
            self.work,
            str(self.ours),
            f"{self.peer}: {self.theirs}" if self.theirs else "",
            f"{ratio:.2f}×" if ratio else "",
            f"{round(self.target, 2):g}×" if self.target else "",
            ("met" if met else "**missed**") if self.target or self.provided is not None else "",
            memory,
            self.note,
        )
        return f"| {' | '.join(cells)} |"
