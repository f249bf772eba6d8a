"""Making puzzles."""

from engine.generator.recipe import DAILY, Recipe, daily_seed
from engine.generator.symmetry import Symmetry

__all__ = ["DAILY", "Recipe", "Symmetry", "daily_seed"]
