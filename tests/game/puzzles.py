"""Puzzles to play, and a way to compare games."""

from functools import cache

from engine import Board, Shape
from engine.generator import Recipe


def board(width, height, text):
    return Board(Shape(width, height), map(int, text.replace(" ", "")))


SMALL = board(2, 2, "0030 3400 0143 4001")
SMALL_SOLUTION = board(2, 2, "1234 3412 2143 4321")
EMPTY = Board(Shape(2, 2))
UNSOLVABLE = board(2, 2, "1200 0030 0000 0040")


@cache
def generated(width, height, seed="test"):
    return Recipe(Shape(width, height)).puzzle(seed)


def blanks(puzzle):
    return [cell for cell, value in enumerate(puzzle.cells) if not value]


def everything(game):
    """All that a save must keep."""
    position = game.givens, game.origin, dict(game.grid.cells), game.cursor, game.bookmark
    return *position, list(game.moves), game.done, game.paused, game.helped, game.won
