"""The patterns that a puzzle's clues can keep."""

from enum import StrEnum
from functools import lru_cache

Group = tuple[int, ...]


class Symmetry(StrEnum):
    NONE = "none"
    ROTATIONAL = "rotational"  # a half turn
    QUARTER = "quarter"  # a quarter turn
    MIRROR = "mirror"  # left and right
    FLIP = "flip"  # top and bottom
    DIAGONAL = "diagonal"  # across the main diagonal
    FULL = "full"  # all of these

    def images(self, row: int, column: int, last: int) -> list[tuple[int, int]]:
        """Where this symmetry takes a cell, in a grid whose last row and column are `last`."""
        turns = [(column, last - row), (last - row, last - column), (last - column, row)]
        mirror, flip, diagonal = (row, last - column), (last - row, column), (column, row)
        return {
            Symmetry.NONE: [],
            Symmetry.ROTATIONAL: [turns[1]],
            Symmetry.QUARTER: turns,
            Symmetry.MIRROR: [mirror],
            Symmetry.FLIP: [flip],
            Symmetry.DIAGONAL: [diagonal],
            Symmetry.FULL: [*turns, mirror, flip, diagonal, (last - column, last - row)],
        }[self]


@lru_cache(maxsize=16)
def groups(symmetry: Symmetry, side: int) -> list[Group]:
    """The sets of cells that are clues together or not at all."""
    found = {
        tuple(sorted({cell, *(r * side + c for r, c in images)}))
        for cell in range(side * side)
        for images in [symmetry.images(*divmod(cell, side), side - 1)]
    }
    return sorted(found)
