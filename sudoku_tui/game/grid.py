"""The position: givens, what the player has written, and where it breaks the rules."""

from collections import Counter
from collections.abc import Mapping

from engine.board import Board
from sudoku_tui.game.moves import BLANK, Cell, mask_of, values_in


class Grid:
    """A write costs only the houses that it touches, however large the board."""

    def __init__(self, givens: Board, cells: Mapping[int, Cell]) -> None:
        self.shape = givens.shape
        self.givens = givens.cells
        self.values = bytearray(givens.cells)
        self.cells: dict[int, Cell] = {}  # those that are not blank
        self.conflicts: frozenset[int] = frozenset()
        self._used = [0] * len(self.shape.houses)  # for each house, a mask of its values
        self._clashing: dict[int, list[int]] = {}  # by house
        self._counts = Counter(self.values)
        self._put(cells)
        self._survey(set(range(len(self.shape.houses))))

    def __getitem__(self, cell: int) -> Cell:
        return self.cells.get(cell, BLANK)

    @property
    def board(self) -> Board:
        return Board(self.shape, self.values)

    @property
    def solved(self) -> bool:
        return not self.conflicts and 0 not in self.values

    @property
    def pencilled(self) -> dict[int, frozenset[int]]:
        """The marks that show, by cell."""
        return {cell: frozenset(marks) for cell in self.cells if (marks := self.marks(cell))}

    def marks(self, cell: int) -> tuple[int, ...]:
        return () if self.values[cell] else values_in(self[cell].marks)

    def colour(self, cell: int) -> int:
        return self[cell].colour

    def allowed(self, cell: int) -> int:
        """A mask of the values that none of this cell's houses holds yet."""
        mask = (2 << self.shape.side) - 2
        for house in self.shape.houses_of[cell]:
            mask &= ~self._used[house]
        return mask

    def can_go(self, value: int, cell: int) -> bool:
        """Whether the rules, and the cell's marks if it has any, leave room for the value."""
        open_to = self.allowed(cell) & (self[cell].marks or -1)
        return not self.values[cell] and bool(open_to >> value & 1)

    def remaining(self) -> list[int]:
        """How many of each value, from 1, are still to be placed."""
        side = self.shape.side
        return [side - self._counts[value] for value in range(1, side + 1)]

    def write(self, cells: Mapping[int, Cell]) -> None:
        revalued = [cell for cell, new in cells.items() if new.value != self[cell].value]
        self._put(cells)
        self._survey({house for cell in revalued for house in self.shape.houses_of[cell]})

    def _put(self, cells: Mapping[int, Cell]) -> None:
        for cell, new in cells.items():
            self._counts[self.values[cell]] -= 1
            self.values[cell] = self.givens[cell] or new.value
            self._counts[self.values[cell]] += 1
            if new == BLANK:
                self.cells.pop(cell, None)
            else:
                self.cells[cell] = new

    def _survey(self, houses: set[int]) -> None:
        for index in houses:
            cells = [cell for cell in self.shape.houses[index].cells if self.values[cell]]
            counts = Counter(self.values[cell] for cell in cells)
            self._used[index] = mask_of(counts)
            if len(counts) == len(cells):
                self._clashing.pop(index, None)
            else:
                self._clashing[index] = [cell for cell in cells if counts[self.values[cell]] > 1]
        if houses:
            self.conflicts = frozenset().union(*self._clashing.values())
