"""A board on which guessing goes on and on."""

from engine import Board, Shape


def pigeonholes(side):
    """A Latin square with no solution: its first row has half its values for one cell more."""
    half = side // 2
    cells = {
        (1 + (column + barred) % (side - 1)) * side + column: side - barred
        for column in range(half + 1)
        for barred in range(half)
    }
    return Board(Shape(side, 1)).with_values(cells)
