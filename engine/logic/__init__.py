"""Reasoning as people do it: explained steps, and ratings on Sudoku Explainer's scale."""

from engine.logic.position import Position
from engine.logic.rating import Rating, explain, grade, rate
from engine.logic.step import Candidate, Link, Step, Technique
from engine.logic.techniques import TECHNIQUES

__all__ = [
    "TECHNIQUES",
    "Candidate",
    "Link",
    "Position",
    "Rating",
    "Step",
    "Technique",
    "explain",
    "grade",
    "rate",
]
