"""Sudoku of any box shape: solve, count, generate, rate and explain."""

from engine.board import Board
from engine.difficulty import Difficulty
from engine.errors import SudokuError
from engine.monitor import Monitor, Progress
from engine.shape import Shape

__all__ = ["Board", "Difficulty", "Monitor", "Progress", "Shape", "SudokuError"]
