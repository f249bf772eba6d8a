"""Puzzles to order: a walk among the puzzles of one grid, steered by their ratings.

Each move puts a few clues back and digs again in a new order. A puzzle that comes out too hard
gets its last clues back until it fits, and the walk stays wherever it has come closest.
"""

from bisect import bisect_left
from functools import cache
from itertools import count
from math import ceil

from engine.board import Board
from engine.dice import Dice
from engine.difficulty import Difficulty
from engine.errors import BadInput, Unreachable
from engine.generator.digging import Digger, Dug
from engine.generator.grids import puzzle_of, random_grid
from engine.generator.symmetry import Group
from engine.logic import TECHNIQUES, Rating, grade
from engine.monitor import Monitor
from engine.shape import CLASSIC, Shape

ALWAYS_EASY_SIDE = 4  # hidden singles solve every puzzle up to this side
EASY_SHARE = 0.62  # of the clues, how many an easy puzzle even tries to do without
MOVES_PER_GRID = 20
MOST_MOVES = 30_000
WORK = 130_000_000  # the moves allowed, times the cells squared


class Target:
    """A difficulty, a technique to need, or both."""

    def __init__(self, shape: Shape, difficulty: Difficulty, needs: str | None) -> None:
        """Raises Unreachable where it is known that there is no such puzzle."""
        if needs is not None and needs not in TECHNIQUES:
            raise BadInput(f"{needs[:40]!a} is no technique; choose from {', '.join(TECHNIQUES)}")
        self.needs = needs
        self.aim = TECHNIQUES[needs].rating if needs else 0
        self.level = Difficulty.of(self.aim) if difficulty == Difficulty.ANY else difficulty
        self.name = f"{self.level} {shape} puzzle" + (f" that needs {needs}" if needs else "")
        self._any_level = difficulty == Difficulty.ANY
        if self.aim > self.level.ceiling:
            raise Unreachable(f"there is no {self.name}, as that is rated {self.aim}")
        if needs == "direct-claiming" and shape == CLASSIC:
            raise Unreachable(f"there is no {self.name}, as a simpler step always does its work")
        if shape.side <= ALWAYS_EASY_SIDE and self.level != Difficulty.EASY:
            raise Unreachable(f"there is no {self.name}: every {shape} puzzle is easy")

    def rate(self, puzzle: Board, monitor: Monitor) -> Rating | None:
        """The puzzle's rating, as far as it matters here. None if it is too hard."""
        if self.level == Difficulty.EXTREME and self.needs is None:
            # That the expert's techniques fail says enough, and is far quicker than the rating.
            rating = grade(puzzle, Difficulty.EXPERT.ceiling, monitor=monitor)
            return rating or Rating(Difficulty.EXTREME.ceiling, self.level, {})
        return grade(puzzle, self.level.ceiling, monitor=monitor)

    def is_met(self, rating: Rating) -> bool:
        return rating.difficulty == self.level and (
            not self.needs or self.needs in rating.techniques
        )

    def closeness(self, rating: Rating) -> float:
        return min(rating.rating, self.aim) if self.needs and self._any_level else rating.rating


class Walk:
    def __init__(
        self, shape: Shape, target: Target, minimal: bool, effort: float, monitor: Monitor
    ) -> None:
        self._shape = shape
        self._target = target
        self._minimal = minimal
        self._effort = effort
        self._monitor = monitor

    def puzzle(self, groups: list[Group], dice: Dice) -> Board:
        shape, target = self._shape, self._target
        allowed = self._effort * max(10, min(MOST_MOVES, WORK // shape.size**2))
        for move in count():
            if move >= allowed:
                break
            self._monitor.check("puzzles tried", move)
            if move % MOVES_PER_GRID == 0:
                grid = random_grid(shape, dice)
                digger = Digger(shape, grid, self._monitor)
                clues, spare, closest = groups, list[Group](), 0.0
            spare = dice.shuffled(spare)
            extras = 1 + dice.below(3) + len(spare) // 50
            dug = self._dig(digger, dice.shuffled(clues) + spare[:extras])
            dug, rating = self._within_ceiling(grid, dug)
            if rating and target.is_met(rating):
                return puzzle_of(shape, grid, dug.kept)
            if rating and target.closeness(rating) >= closest:
                clues, spare = dug.kept, dug.removed + spare[extras:]
                closest = target.closeness(rating)
        kind = "minimal " * self._minimal + target.name
        raise Unreachable(f"no {kind} was found in {move} tries; a higher --effort may find one")

    def _dig(self, digger: Digger, trials: list[Group]) -> Dug:
        level, large = self._target.level, self._shape.side > 9
        if level == Difficulty.EASY and not self._minimal:
            tried = ceil(EASY_SHARE * len(trials))
            kept, removed = digger.dig(trials[:tried], trials[tried:], None, naked_singles=False)
            return Dug(kept + trials[tried:], removed)
        if level == Difficulty.MEDIUM and large and not self._minimal:
            tries = (digger.dig(order, [], None) for order in (trials, trials[::-1]))
            return min(tries, key=lambda dug: len(dug.kept))
        if level != Difficulty.EXTREME and large:
            return digger.gently(trials, self._minimal, self._effort)
        return digger.fewest(trials, self._minimal, self._effort)

    def _within_ceiling(self, grid: bytes, dug: Dug) -> tuple[Dug, Rating | None]:
        """The puzzle, with as few of its last clues back as keep it from being too hard."""

        @cache
        def rate(back: int) -> Rating | None:
            clues = dug.kept + dug.removed[len(dug.removed) - back :]
            return self._target.rate(puzzle_of(self._shape, grid, clues), self._monitor)

        back = 0
        if rate(0) is None and not self._minimal:
            # Few are needed as a rule, so double the number first, and then halve the gap.
            most = len(dug.removed)
            enough = 1
            while enough < most and rate(enough) is None:
                enough *= 2
            back = bisect_left(range(min(enough, most)), True, key=lambda n: rate(n) is not None)
        split = len(dug.removed) - back
        return Dug(dug.kept + dug.removed[split:], dug.removed[:split]), rate(back)
