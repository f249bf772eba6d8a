"""One step of reasoning, with everything needed to check it or draw it."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.shape import House


class Candidate(NamedTuple):
    cell: int
    value: int


class Link(NamedTuple):
    """Strong: if `start` is false, `end` is true. Weak: if `start` is true, `end` is false."""

    start: Candidate
    end: Candidate
    strong: bool


@dataclass(frozen=True)
class Technique:
    key: str  # as in JSON and --needs: "x-wing"
    name: str  # as people write it: "X-Wing"
    rating: float  # the lowest that a step of this technique can have
    lesson: str


@dataclass(frozen=True)
class Step:
    technique: Technique
    rating: float
    text: str
    place: tuple[Candidate, ...] = ()
    remove: tuple[Candidate, ...] = ()
    # What justifies it:
    houses: tuple[House, ...] = ()
    cells: tuple[int, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    links: tuple[Link, ...] = ()
