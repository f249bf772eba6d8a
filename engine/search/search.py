"""One board's solutions in turn: from the kernel while it gets on, and then from SAT."""

from math import inf
from typing import TYPE_CHECKING, Self

from engine.board import Board
from engine.dice import Dice
from engine.monitor import Monitor
from engine.search.event import Event
from engine.search.kernel import Kernel
from engine.search.weave import weave
from engine.shape import Shape

if TYPE_CHECKING:
    from engine.search.sat import Sat

SAT_STAGE = "SAT conflicts"


class OutOfEffort(Exception):
    """The search used up its conflicts with no answer."""


def start(board: Board) -> Kernel:
    """A kernel that holds the board's givens."""
    shape = board.shape
    # A large, sparse board has vast dead ends, which a search that follows a solution never enters.
    sparse = shape.side > 12 and board.filled < shape.size / 5
    kernel = Kernel(shape, weave(shape, board.cells, Dice("guide")) if sparse else None)
    kernel.give(board.cells)
    return kernel


def patience(shape: Shape) -> int:
    """The steps that the kernel gets for each solution: about what it costs to set up SAT."""
    return 40_000 + 4 * shape.size


def stride(shape: Shape) -> int:
    """The steps between looks at the monitor. A guess takes time in proportion to the cells."""
    return min(5_000, 4_000_000 // shape.size)


def advance(shape: Shape, kernel: Kernel, steps: int, monitor: Monitor) -> int:
    """`kernel.run`, under a monitor."""
    last_step = kernel.steps + steps
    while True:
        monitor.check("search steps", kernel.steps)
        event = kernel.run(min(stride(shape), last_step - kernel.steps))
        if event >= Event.SOLVED or kernel.steps == last_step:
            return event


class Search:
    def __init__(self, shape: Shape, kernel: Kernel, monitor: Monitor) -> None:
        self._shape = shape
        self._kernel = kernel
        self._monitor = monitor
        self._sat: Sat | None = None

    @classmethod
    def of(cls, board: Board, monitor: Monitor) -> Self:
        return cls(board.shape, start(board), monitor)

    def next(self, conflicts: float = inf) -> bytes | None:
        """Another solution's cells, or None if there is none. SAT may spend `conflicts` on it."""
        if self._sat is None:
            kernel, shape = self._kernel, self._shape
            event = advance(shape, kernel, patience(shape), self._monitor)
            if event >= Event.SOLVED:
                return kernel.cells if event == Event.SOLVED else None
            if conflicts <= 0:
                raise OutOfEffort
            from engine.search.sat import Sat  # slow to import, and seldom needed

            self._sat = Sat(shape, kernel, self._monitor)
        last_conflict = self._sat.conflicts + conflicts
        while self._sat.conflicts < last_conflict:
            self._monitor.check(SAT_STAGE, self._sat.conflicts)
            event = self._sat.run()
            if event >= Event.SOLVED:
                return self._sat.take_solution() if event == Event.SOLVED else None
        raise OutOfEffort
