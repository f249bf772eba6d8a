"""Solve many boards of one shape in one call."""

from enum import IntEnum

from engine.board import Board
from engine.errors import BadInput
from engine.monitor import UNWATCHED, Monitor
from engine.search.search import OutOfEffort, Search
from engine.search.solver import CHECK_CONFLICTS
from engine.shape import Shape


class Outcome(IntEnum):
    NONE = 0
    UNIQUE = 1
    SEVERAL = 2
    UNKNOWN = 3  # solved, but not checked, or not with effort enough


def solve_many(
    shape: Shape, cells: bytes, *, check: bool = True, monitor: Monitor = UNWATCHED
) -> tuple[bytes, bytes]:
    """For boards' cells laid end to end, their solutions likewise, and an `Outcome` for each.

    A board with no solution leaves zeros in its place.
    """
    if len(cells) % shape.size:
        raise BadInput(f"{len(cells)} cells are no whole number of {shape} boards")
    answers = [
        _solve_one(Board(shape, cells[at : at + shape.size]), check, monitor)
        for at in range(0, len(cells), shape.size)
    ]
    return b"".join(grid for grid, _ in answers), bytes(outcome for _, outcome in answers)


def _solve_one(board: Board, check: bool, monitor: Monitor) -> tuple[bytes, Outcome]:
    search = Search.of(board, monitor)
    grid = search.next()
    if grid is None:
        return bytes(board.shape.size), Outcome.NONE
    try:
        if check:
            return grid, Outcome.SEVERAL if search.next(CHECK_CONFLICTS) else Outcome.UNIQUE
    except OutOfEffort:
        pass
    return grid, Outcome.UNKNOWN
