"""What one step of the search can be."""

from enum import IntEnum


class Event(IntEnum):
    START = 0  # no step has been taken
    FORCED = 1  # a value went in, since its cell or one of its houses left no choice
    GUESS = 2  # a value went in on trial
    CONTRADICTION = 3  # a cell has no value left, or a house no cell for some value
    BACKTRACK = 4  # the latest guess was taken back with all that followed it, and ruled out
    SOLVED = 5
    EXHAUSTED = 6  # there is no guess left to take back, so no further solution
