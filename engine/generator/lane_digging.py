# cython: infer_types=True
"""Exact digging of many classic grids at once. It keeps the same clues as `Digger.fewest`."""

import cython

from engine.generator.digging import Dug
from engine.generator.symmetry import Group
from engine.monitor import Monitor
from engine.search.many import SWEEPS

if not cython.compiled:
    from engine.native import Index
    from engine.search.lanes import LaneSearch

LAST = cython.declare(cython.int, 128)  # in an order, this bit marks the last cell of a group


def dig_in_lanes(
    grids: list[bytes], orders: list[list[Group]], monitor: Monitor
) -> list[Dug | None]:
    """What is left of each grid, or None for the rare one that the lanes cannot finish."""
    digger = LaneDigger(grids, orders)
    while not digger.run(SWEEPS):
        monitor.check("puzzles", digger.started, len(grids))
    return [digger.result(board, order) for board, order in enumerate(orders)]


class LaneDigger(LaneSearch):
    def __init__(self, grids: list[bytes], orders: list[list[Group]]) -> None:
        self.grids = bytearray().join(grids)
        self.puzzles = puzzles = bytearray().join(grids)
        self.tried = bytearray(len(grids))  # how far each puzzle has come in its order
        self.orders = bytearray(len(puzzles))
        at: Index = 0
        for order in orders:
            for group in order:
                for cell in group:
                    self.orders[at] = cell
                    at += 1
                self.orders[at - 1] |= LAST
        for at in range(len(grids)):
            self._set_group(at, False)
        super().__init__(puzzles, bytearray(), bytearray(len(grids)), 2, 0)

    def result(self, board: Index, order: list[Group]) -> Dug | None:
        if self.tried[board] < 81:
            return None
        kept: list[Group] = []
        removed: list[Group] = []
        for group in order:
            cell: Index = group[0]
            if self.puzzles[81 * board + cell]:
                kept.append(group)
            else:
                removed.append(group)
        return Dug(kept, removed)

    def go_again(self, board: Index) -> cython.bint:
        """Put the group back if the puzzle needs it, and take out the next."""
        if self.counts[board] > 2:
            return False
        self.tried[board] = self._set_group(board, self.counts[board] == 2)
        if self.tried[board] == 81:
            return False
        self._set_group(board, False)
        self.counts[board] = 0
        return True

    def _set_group(self, board: Index, given: cython.bint) -> Index:
        """Fill or empty the group on trial. Returns where it ends in the order."""
        at: Index = self.tried[board]
        while True:
            entry = self.orders[81 * board + at]
            cell = 81 * board + (entry & ~LAST)
            self.puzzles[cell] = self.grids[cell] if given else 0
            at += 1
            if entry & LAST:
                return at
