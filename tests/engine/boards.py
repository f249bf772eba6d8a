"""Boards for the tests of the search and the generator."""

import random
from pathlib import Path

from hypothesis import strategies as st

from engine import Board, Shape, parse
from engine.dice import Dice
from engine.generator.grids import random_grid

SMALL_SHAPES = [Shape(*box) for box in [(1, 1), (1, 2), (3, 1), (4, 1), (2, 2), (3, 2), (2, 3)]]


def part_of_a_grid(shape, share, seed=0):
    chance = random.Random(seed)
    grid = random_grid(shape, Dice(str(seed)))
    return Board(shape, [value if chance.random() < share else 0 for value in grid])


def spoiled(board, seed):
    """The board with one more given, which may well be wrong."""
    chance = random.Random(seed)
    cell, value = chance.randrange(board.shape.size), chance.randint(1, board.shape.side)
    return board.with_values({cell: value})


@st.composite
def small_boards(draw):
    """With no solution, one or many."""
    seed = draw(st.integers(0, 10**6))
    board = part_of_a_grid(draw(st.sampled_from(SMALL_SHAPES)), draw(st.floats(0.3, 0.7)), seed)
    return spoiled(board, seed) if draw(st.booleans()) else board


def case(name):
    return parse((Path(__file__).parents[1] / "cases" / f"{name}.txt").read_text())
