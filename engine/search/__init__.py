"""Solving by search."""

from engine.search.beliefs import BELIEF_STAGE
from engine.search.event import Event
from engine.search.kernel import COMPILED
from engine.search.many import Outcome, solve_many
from engine.search.probing import PROBE_STAGE
from engine.search.search import KERNEL_STAGE, SAT_STAGE
from engine.search.solver import Verdict, count, examine, solutions, solve
from engine.search.trace import Frame, Trace

__all__ = [
    "BELIEF_STAGE",
    "COMPILED",
    "KERNEL_STAGE",
    "PROBE_STAGE",
    "SAT_STAGE",
    "Event",
    "Frame",
    "Outcome",
    "Trace",
    "Verdict",
    "count",
    "examine",
    "solutions",
    "solve",
    "solve_many",
]
