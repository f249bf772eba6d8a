"""The jobs of `solve` and `count`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from engine import formats, search
from engine.board import Board
from engine.errors import NoSolution, TimedOut
from engine.formats import Batch, Entry
from engine.monitor import Monitor
from engine.search import Outcome, Verdict
from engine.shape import CLASSIC
from sudoku_tui.cli.job import Job, Result, Task, Watch
from sudoku_tui.cli.output import Answer


class Search(Job):
    """Answers a batch in one call, and then its few unusual puzzles one by one."""

    def usual(self) -> Outcome | None:
        """The outcome that `usual_text` can write, if this job can use batches at all."""
        raise NotImplementedError

    def usual_text(self, solutions: Batch) -> bytes | bytearray:
        raise NotImplementedError

    def frees_gil(self, task: Task) -> bool:
        is_classic = isinstance(task.items, Batch) and task.items.shape == CLASSIC
        return search.COMPILED and is_classic and self.usual() is not None

    def answers(self, task: Task, watch: Watch) -> Iterator[Answer]:
        batch, usual = task.items, self.usual()
        if not isinstance(batch, Batch) or usual is None:
            yield from super().answers(task, watch)
            return
        try:
            monitor = Monitor(self.timeout, progress=watch)
            check = usual is Outcome.UNIQUE
            cells, outcomes = search.solve_many(
                batch.shape, batch.cells, check=check, monitor=monitor
            )
        except TimedOut:  # the time allowed is for each puzzle
            yield from super().answers(task, watch)
            return
        solutions = Batch(batch.shape, cells, batch.line)
        for run in re.finditer(b"(%c+)|.+?(?=%c|$)" % (usual, usual), outcomes):
            start, stop = run.span()
            if run[1]:
                yield Answer(self.usual_text(solutions[start:stop]), covers=stop - start)
            else:
                yield from super().answers(task.part(start, stop), watch)


@dataclass(frozen=True)
class Solve(Search):
    check: bool

    FIELDS = ("solution", "unique")

    def usual(self) -> Outcome | None:
        if self.format not in (None, "line"):
            return None
        return Outcome.UNIQUE if self.check else Outcome.UNKNOWN

    def usual_text(self, solutions: Batch) -> bytes | bytearray:
        return formats.write_lines(solutions.shape, solutions.cells)

    def result(self, board: Board, entry: Entry, monitor: Monitor) -> Result:
        solution, other, unique, reason = self._verdict(board, monitor)
        if solution is None:
            raise NoSolution(reason)
        remark = ""
        if other is not None:
            cell = next(i for i, value in enumerate(other.cells) if value != solution.cells[i])
            choice = f"can be {solution.cells[cell]} or {other.cells[cell]}"
            remark = f"not unique: more than one solution; {board.shape.cell_name(cell)} {choice}"
        elif self.check and unique is None:
            remark = "unknown whether this solution is unique: the check ran out of effort or time"
        if self.format == "json":
            return Result("", {"solution": list(solution.cells), "unique": unique}, remark)
        format = self.format or ("line" if entry.one_line else "board")
        return Result(formats.write(solution, format), remark=remark)

    def failed_fields(self, error: Exception) -> dict[str, object]:
        return {"solution": None, "unique": False if isinstance(error, NoSolution) else None}

    def _verdict(self, board: Board, monitor: Monitor) -> Verdict:
        if self.check and self.timeout is None:
            return search.examine(board, monitor=monitor)
        solution = search.solve(board, monitor=monitor)
        try:
            return search.examine(board, monitor=monitor) if self.check else Verdict(solution)
        except TimedOut:  # a solution found in time still counts
            return Verdict(solution)


@dataclass(frozen=True)
class Count(Search):
    limit: int

    FIELDS = ("count", "complete")

    def usual(self) -> Outcome | None:
        return None if self.format == "json" else Outcome.UNIQUE

    def usual_text(self, solutions: Batch) -> bytes | bytearray:
        return f"{self._text(1)}\n".encode() * len(solutions)

    def result(self, board: Board, entry: Entry, monitor: Monitor) -> Result:
        count = search.count(board, self.limit, monitor=monitor)
        return Result(self._text(count), {"count": count, "complete": count < self.limit})

    def _text(self, count: int) -> str:
        return f"{count}+" if count == self.limit else str(count)
