"""A board: a shape and the values in its cells."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from engine.errors import BadInput
from engine.shape import House, Shape

_VALUES = bytes(range(256))


class Clash(NamedTuple):
    """A value that stands more than once in a house."""

    house: House
    value: int
    cells: tuple[int, ...]


@dataclass(frozen=True, slots=True, init=False)
class Board:
    """An immutable grid. `cells` holds one byte for each cell, 0 where it is empty."""

    shape: Shape
    cells: bytes

    def __init__(self, shape: Shape, cells: Iterable[int] | None = None) -> None:
        """A board of these values, or an empty one."""
        try:
            values = bytes(shape.size if cells is None else cells)
        except (TypeError, ValueError):
            raise BadInput(f"cells are whole numbers from 0 to {shape.side}") from None
        if len(values) != shape.size:
            raise BadInput(f"a {shape} board has {shape.size} cells, not {len(values)}")
        if too_big := values.translate(None, _VALUES[: shape.side + 1]):
            place = shape.cell_name(values.index(too_big[0]))
            raise BadInput(f"{place} is {too_big[0]}, but values run from 1 to {shape.side}")
        object.__setattr__(self, "shape", shape)
        object.__setattr__(self, "cells", values)

    def __str__(self) -> str:
        """The board format: the shape, then one aligned row to a line."""
        width, side = self.shape.width, self.shape.side
        tokens = [str(value or "_").rjust(len(str(side))) for value in range(side + 1)]
        gap = "  " if width > 1 else " "
        lines = [
            gap.join(
                " ".join([tokens[value] for value in row[start : start + width]])
                for start in range(0, side, width)
            )
            for row in self.rows
        ]
        return "\n".join([f"{width} {self.shape.height}", *lines])

    def __repr__(self) -> str:
        return f"<Board {self.shape}, {self.filled} of {self.shape.size} cells filled>"

    @property
    def rows(self) -> list[list[int]]:
        side = self.shape.side
        return [list(self.cells[start : start + side]) for start in range(0, side * side, side)]

    @property
    def filled(self) -> int:
        """The number of cells that hold a value."""
        return len(self.cells) - self.cells.count(0)

    @property
    def is_solved(self) -> bool:
        return 0 not in self.cells and not any(self.clashes())

    def with_values(self, values: Mapping[int, int]) -> Self:
        """A copy in which each of these cells has the value given; 0 empties it."""
        cells = list(self.cells)
        for cell, value in values.items():
            cells[cell] = value
        return type(self)(self.shape, cells)

    def clashes(self) -> Iterator[Clash]:
        """Every break of the rules: rows first, then columns, then boxes."""
        for house in self.shape.houses:
            places: dict[int, list[int]] = {}
            for cell in house.cells:
                if value := self.cells[cell]:
                    places.setdefault(value, []).append(cell)
            for value, cells in places.items():
                if len(cells) > 1:
                    yield Clash(house, value, tuple(cells))
