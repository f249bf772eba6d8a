"""Making puzzles."""

from engine.generator.recipe import DAILY, Recipe, daily_seed, generate
from engine.generator.symmetry import Symmetry

__all__ = ["DAILY", "Recipe", "Symmetry", "daily_seed", "generate"]
