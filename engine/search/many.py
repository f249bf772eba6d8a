"""Solve many boards of one shape in one call."""

from enum import IntEnum

from engine.board import Board
from engine.errors import BadInput
from engine.monitor import UNWATCHED, Monitor
from engine.search.kernel import COMPILED
from engine.search.lanes import LaneSearch
from engine.search.search import OutOfEffort, Search
from engine.search.solver import CHECK_CONFLICTS
from engine.shape import CLASSIC, Shape

STRAGGLERS = 6  # so few boards go faster in the general kernel than in lanes
SWEEPS = 2000 if COMPILED else 10  # between looks at the monitor


class Outcome(IntEnum):
    NONE = 0
    UNIQUE = 1
    SEVERAL = 2
    UNKNOWN = 3  # solved, but not checked, or not with effort enough


def solve_many(
    shape: Shape, cells: bytes, *, check: bool = True, monitor: Monitor = UNWATCHED
) -> tuple[bytes, bytes]:
    """For boards' cells laid end to end, their solutions likewise, and an `Outcome` for each.

    A board with no solution leaves zeros in its place. No answer depends on the other boards.
    """
    size = shape.size
    if len(cells) % size:
        raise BadInput(f"{len(cells)} cells are no whole number of {shape} boards")
    if shape == CLASSIC:
        grids, outcomes = _in_lanes(cells, 1 + check, STRAGGLERS, monitor)
    else:
        grids, outcomes = bytearray(len(cells)), bytearray([Outcome.UNKNOWN]) * (len(cells) // size)

    index = -1
    while (index := outcomes.find(Outcome.UNKNOWN, index + 1)) >= 0:
        place = slice(index * size, (index + 1) * size)
        grids[place], outcomes[index] = _solve_one(Board(shape, cells[place]), check, monitor)
        if shape == CLASSIC and outcomes[index] >= Outcome.SEVERAL:
            # Give the same one of its solutions as if it had not been a straggler.
            grid, outcome = _in_lanes(cells[place], 1 + check, 0, monitor)
            grids[place] = grids[place] if outcome[0] == Outcome.UNKNOWN else grid
    return bytes(grids), bytes(outcomes if check else outcomes.replace(b"\1", b"\3"))


def _in_lanes(
    cells: bytes, limit: int, stragglers: int, monitor: Monitor
) -> tuple[bytearray, bytearray]:
    grids, counts = bytearray(len(cells)), bytearray(len(cells) // CLASSIC.size)
    search = LaneSearch(cells, grids, counts, limit, stragglers)
    while not search.run(SWEEPS):
        monitor.check("boards", search.started, len(counts))
    return grids, counts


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
