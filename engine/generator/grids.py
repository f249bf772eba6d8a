"""Full grids, and the puzzles that are parts of them."""

from collections.abc import Iterable

from engine.board import Board
from engine.dice import Dice
from engine.generator.symmetry import Group
from engine.search.weave import weave
from engine.shape import Shape


def random_grid(shape: Shape, dice: Dice) -> bytes:
    while (grid := weave(shape, bytes(shape.size), dice)) is None:
        pass  # a weave's walk has a limit, which an empty board all but never meets
    return grid


def puzzle_of(shape: Shape, grid: bytes, clues: Iterable[Group]) -> Board:
    cells = bytearray(shape.size)
    for group in clues:
        for cell in group:
            cells[cell] = grid[cell]
    return Board(shape, cells)
