"""The kernel's real search as a film: any step of it can be looked at, in bounded memory."""

from typing import NamedTuple

from engine.board import Board
from engine.monitor import UNWATCHED, Monitor
from engine.search import search
from engine.search.constraints import describe_failure
from engine.search.event import Event
from engine.search.kernel import Kernel

DEPTH_SAMPLES = 1024
CHECKPOINTS = 64
CHECKPOINT_CANDIDATES = 8_000_000  # over all checkpoints; each candidate costs about 5 bytes


class Frame(NamedTuple):
    """The search just after one of its steps."""

    step: int
    event: Event
    board: Board
    depths: dict[int, int]  # for each cell that the search filled, the guesses that it rests on
    guessed: tuple[int, ...]  # the cells of the standing guesses, oldest first
    cells: tuple[int, ...]  # what the step is about: one cell, or a house with no place left
    text: str
    guesses: int
    backtracks: int


class Trace:
    """The search up to its first solution, its proof that there is none, or the handover to SAT.

    `patience` is the step at which the kernel gives up; by default, where the solver's does.
    Steps are not stored. The search is deterministic, so going back replays it from a checkpoint.
    """

    def __init__(self, board: Board, patience: int | None = None) -> None:
        shape = board.shape
        self.patience = search.patience(shape) if patience is None else patience
        self.reached = 0  # the furthest step yet
        self.length: int | None = None  # the last step, once it has been reached
        self.depths = [0]  # the number of standing guesses at every `spacing`-th step
        self.spacing = 1
        self._board = board
        self._kernel = search.start(board)
        self._checkpoints = [self._copy()]
        self._interval = 1024  # steps between checkpoints
        self._room = max(2, min(CHECKPOINTS, CHECKPOINT_CANDIDATES // shape.side**3))

    def seek(self, step: int, *, monitor: Monitor = UNWATCHED) -> Frame:
        """The frame at this step, or at the nearer end if there is no such step."""
        step = max(0, min(step, self.patience if self.length is None else self.length))
        kernel = self._kernel
        nearest = self._checkpoints[min(step // self._interval, len(self._checkpoints) - 1)]
        if not nearest.steps <= kernel.steps <= step:
            kernel.copy_from(nearest)
        stride = search.stride(self._board.shape)
        while kernel.steps < step and kernel.event < Event.SOLVED:
            monitor.check("search steps", kernel.steps, step)
            to_sample = self.spacing - kernel.steps % self.spacing
            kernel.run(min(step - kernel.steps, to_sample, stride))
            if kernel.steps > self.reached:
                self._record()
        return self._frame()

    def _record(self) -> None:
        """Note a new step. A list that is full drops every other entry."""
        kernel = self._kernel
        self.reached = kernel.steps
        if kernel.event >= Event.SOLVED or kernel.steps == self.patience:
            self.length = kernel.steps
        if kernel.steps % self.spacing == 0:
            self.depths.append(kernel.depth)
            if len(self.depths) > DEPTH_SAMPLES:
                del self.depths[1::2]
                self.spacing *= 2
        if kernel.steps % self._interval == 0:
            self._checkpoints.append(self._copy())
            if len(self._checkpoints) > self._room:
                del self._checkpoints[1::2]
                self._interval *= 2

    def _copy(self) -> Kernel:
        copy = Kernel(self._board.shape)
        copy.copy_from(self._kernel)
        return copy

    def _frame(self) -> Frame:
        kernel, shape = self._kernel, self._board.shape
        depths: dict[int, int] = {}
        guessed: list[int] = []
        cell = value = 0
        for cause, cell, value in kernel.history():  # noqa: B007 - the last one is worded below
            if cause == Event.GUESS:
                guessed.append(cell)
            if cause != Event.BACKTRACK and not self._board.cells[cell]:
                depths[cell] = len(guessed)

        event, name = Event(kernel.event), shape.cell_name(cell)
        cells: tuple[int, ...] = ()
        match event:
            case Event.START:
                text = "the search has not begun"
            case Event.FORCED:
                text, cells = f"{name} must be {value}", (cell,)
            case Event.GUESS:
                text, cells = f"guess that {name} is {value}", (cell,)
            case Event.CONTRADICTION:
                text, cells = describe_failure(shape, kernel.failed)
            case Event.BACKTRACK:
                text, cells = f"back to the last guess: {name} is not {value}", (cell,)
            case Event.SOLVED:
                text = "every cell is filled"
            case Event.EXHAUSTED:
                text = "no guess is left to take back"
        return Frame(
            kernel.steps,
            event,
            # Clashing givens never enter the kernel, but they stay in the picture.
            Board(shape, map(max, kernel.cells, self._board.cells)),
            depths,
            tuple(guessed),
            cells,
            text,
            kernel.guesses,
            kernel.backtracks,
        )
