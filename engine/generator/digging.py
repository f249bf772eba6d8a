"""Take clues out of a full grid, one group at a time, for as long as its solution stays unique."""

from collections.abc import Callable
from itertools import chain

from engine.errors import Unreachable
from engine.generator.symmetry import Group
from engine.monitor import Monitor
from engine.search.event import Event
from engine.search.kernel import Kernel
from engine.search.search import OutOfEffort, Search
from engine.shape import Shape

# Given a kernel in which one clue's value is forbidden: is it sure that there is no solution?
Proof = Callable[[Kernel], bool]


def within(steps: int) -> Proof:
    """The kernel's word in so many steps. Where that is not enough, the clue stays."""
    return lambda kernel: kernel.run(steps) == Event.EXHAUSTED


def exactly(shape: Shape, conflicts: float, monitor: Monitor) -> Proof:
    """The true answer, or an error: the puzzle never depends on how well SAT does."""

    def proof(kernel: Kernel) -> bool:
        if (event := kernel.run(shape.size)) >= Event.SOLVED:  # most are this quick
            return event == Event.EXHAUSTED
        try:
            return Search(shape, kernel, monitor).next(conflicts) is None
        except OutOfEffort:
            raise Unreachable(
                f"no {shape} puzzle was proved minimal with the effort allowed; raise --effort"
            ) from None

    return proof


class Digger:
    """Digs puzzles whose solution is `grid`."""

    def __init__(self, shape: Shape, grid: bytes, monitor: Monitor) -> None:
        self._grid = grid
        self._kernel = Kernel(shape, grid)  # a second solution is likeliest near the first
        self._monitor = monitor

    def dig(
        self,
        trials: list[Group],
        fixed: list[Group],
        proof: Proof | None,
        *,
        naked_singles: bool = True,
    ) -> list[Group]:
        """Try to remove each of `trials` in turn, and return those that must stay.

        With `fixed`, they must make a unique puzzle. With no `proof`, a group goes only if singles
        put it back. Each trial needs a kernel that holds all other clues, and neighbours in the
        order share nearly all of those: halving the range gives each clue log n times, not n.
        """
        kernel, kept = self._kernel, list[Group]()
        size = len(self._grid)

        def visit(start: int, end: int) -> None:
            if kernel.filled == size:
                return
            if end - start == 1:
                self._monitor.check("removing clues", start, len(trials))
                if not self._is_implied(trials[start], proof):
                    kept.append(trials[start])
                return
            middle, mark, earlier = (start + end) // 2, kernel.mark, len(kept)
            self._give(trials[middle:end])
            visit(start, middle)
            kernel.undo(mark)
            self._give(kept[earlier:])
            visit(middle, end)

        kernel.undo(0)
        kernel.naked_singles = naked_singles
        self._give(fixed)
        if trials:
            visit(0, len(trials))
        return kept

    def _give(self, clues: list[Group]) -> None:
        self._kernel.give(chain.from_iterable(clues), self._grid)
        self._kernel.settle()

    def _is_implied(self, group: Group, proof: Proof | None) -> bool:
        kernel = self._kernel
        for cell in group:
            if kernel.is_empty(cell):
                if proof is None:
                    return False
                mark = kernel.mark
                kernel.forbid(cell, self._grid[cell])
                if not proof(kernel):
                    return False
                kernel.undo(mark)
                self._give([(cell,)])
        return True
