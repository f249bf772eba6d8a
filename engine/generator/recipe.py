"""What kind of puzzle to make."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from engine.board import Board
from engine.dice import Dice
from engine.difficulty import Difficulty
from engine.errors import BadInput
from engine.generator.symmetry import Symmetry, groups
from engine.generator.ungraded import extra_clues, fewest_clues, puzzle_of, random_grid
from engine.monitor import UNWATCHED, Monitor
from engine.shape import CLASSIC, Shape


@dataclass(frozen=True)
class Recipe:
    shape: Shape = CLASSIC
    difficulty: Difficulty = Difficulty.ANY
    symmetry: Symmetry | None = None  # by default rotational if graded and not minimal, else none
    minimal: bool = False
    needs: str | None = None  # the key of a technique that the solution path must use
    effort: float = 1  # scales every budget; infinity lifts them

    def __post_init__(self) -> None:
        if not self.effort > 0:
            raise BadInput(f"the effort must be above 0, not {self.effort:g}")

    def puzzle(self, seed: str | None = None, *, monitor: Monitor = UNWATCHED) -> Board:
        """A puzzle with exactly one solution: the first of the seed's series, or a random one."""
        return next(self.puzzles(seed, range(1), monitor=monitor))

    def puzzles(
        self, seed: str | None, indexes: range, *, monitor: Monitor = UNWATCHED
    ) -> Iterator[Board]:
        """Part of the seed's series. Each puzzle depends on the seed and its own index alone."""
        for index in indexes:
            dice = Dice(None if seed is None else f"{index}:{seed}")
            grid = random_grid(self.shape, dice)
            order = dice.shuffled(groups(self.symmetry or Symmetry.NONE, self.shape.side))
            clues = fewest_clues(self.shape, grid, order, self.minimal, self.effort, monitor)
            if not self.minimal:
                clues += extra_clues(clues, order, dice)
            yield puzzle_of(self.shape, grid, clues)


DAILY = Recipe(difficulty=Difficulty.MEDIUM)


def daily_seed(day: date) -> str:
    return f"daily-{day.isoformat()}"
