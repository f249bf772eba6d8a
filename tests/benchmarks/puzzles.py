"""Inputs that no run has seen before: known puzzles, shuffled into equivalent ones."""

import random
from itertools import cycle, islice

from engine import Board, formats

_DIGITS = bytes.maketrans(bytes(range(10)), b".123456789")


def shuffler(shape):
    """A random relabelling and rearrangement, as a function of boards' cells end to end."""
    side, size = shape.side, shape.size
    rows, columns = _lines(shape.height, side), _lines(shape.width, side)
    down, across = (1, side) if shape.width == shape.height and random.randrange(2) else (side, 1)
    order = [row * down + column * across for row in rows for column in columns]
    labels = bytes.maketrans(bytes(range(1, side + 1)), bytes(_mixed(range(1, side + 1))))

    def shuffle(cells):
        moved = bytearray(len(cells))
        for cell, source in enumerate(order):
            moved[cell::size] = cells[source::size]
        return moved.translate(labels)

    return shuffle


def shuffled(boards, count):
    """`count` boards, each shuffled in its own way, going round the set as often as that takes."""
    chosen = islice(cycle(_mixed(boards)), count)
    return [Board(board.shape, shuffler(board.shape)(board.cells)) for board in chosen]


def read_boards(data):
    return [entry.board for entry in formats.read(data)]


def board_lines(boards):
    """The board format, one board to a line."""
    return "".join(" ".join(str(board).split()) + "\n" for board in boards).encode()


def classic_lines(cells):
    """9×9 boards' cells end to end, as 81 characters to a line."""
    text = cells.translate(_DIGITS)
    return b"\n".join([text[start : start + 81] for start in range(0, len(text), 81)]) + b"\n"


def cells_of(boards):
    return b"".join(board.cells for board in boards)


def _lines(band, side):
    """An order of the rows, or the columns, that keeps each band together."""
    return [first + line for first in _mixed(range(0, side, band)) for line in _mixed(range(band))]


def _mixed(items):
    return random.sample(items, len(items))
