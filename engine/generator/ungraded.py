"""Puzzles of whatever difficulty comes. docs/generating.md shows why any puzzle can."""

from math import inf

from engine.board import Board
from engine.dice import Dice
from engine.generator.digging import Digger, exactly, within
from engine.generator.symmetry import Group
from engine.monitor import Monitor
from engine.search.weave import weave
from engine.shape import Shape

EXACT_SIDE = 16  # up to here, no budget ever keeps a clue
MINIMAL_CONFLICTS = 50_000  # above it, what SAT may spend to prove one clue needless
TRIAL_WORK = 100_000_000  # and a trial's steps times the cells squared, where it need not be exact


def random_grid(shape: Shape, dice: Dice) -> bytes:
    while (grid := weave(Board(shape), dice)) is None:
        pass  # a weave's walk has a limit, which an empty board all but never meets
    return grid


def fewest_clues(
    shape: Shape, grid: bytes, order: list[Group], minimal: bool, effort: float, monitor: Monitor
) -> list[Group]:
    """The groups that are left once each has been tried in this order."""
    digger = Digger(shape, grid, monitor)
    if shape.side <= EXACT_SIDE or effort == inf:
        return digger.dig(order, [], exactly(shape, inf, monitor))
    # Singles come first, since a short search proves little once a puzzle has become hard.
    clues = digger.dig(order, [], None)
    if minimal:
        return digger.dig(clues, [], exactly(shape, MINIMAL_CONFLICTS * effort, monitor))
    steps = int(TRIAL_WORK * effort) // shape.size**2
    return digger.dig(clues, [], within(steps)) if steps > 2 else clues


def extra_clues(clues: list[Group], order: list[Group], dice: Dice) -> list[Group]:
    """Some of the removed groups, in the order they went: none half the time, one a quarter, …"""
    extras = []
    removed = (group for group in order if group not in clues)
    while dice.below(2) and (group := next(removed, None)):
        extras.append(group)
    return extras


def puzzle_of(shape: Shape, grid: bytes, clues: list[Group]) -> Board:
    cells = bytearray(shape.size)
    for group in clues:
        for cell in group:
            cells[cell] = grid[cell]
    return Board(shape, cells)
