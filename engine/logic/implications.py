# cython: infer_types=True
"""What follows from an assumption, nearest first: the search behind every kind of chain.

A *fact* says that a candidate is false (`2 * candidate`) or true (`2 * candidate + 1`).
"""

import cython

if cython.compiled:
    from cython.cimports.engine.logic.grid import Arena, Grid
    from cython.cimports.engine.logic.terms import CELL, KINDS, NONE
else:
    from engine.logic.grid import Arena, Grid
    from engine.logic.terms import CELL, KINDS, NONE


class Implications(Arena):
    """A true candidate rules out the rest of each rule; the last one left in a rule is true.

    Kinds from `weak_from` up rule out, and kinds from `strong_from` to `strong_to` force. A rule
    forces only if it had just two members, unless `dynamic` lets earlier facts thin it out. Rules
    of kinds up to `counted_to` are listed in `empty` when they lose every member.
    """

    def __init__(self, grid: Grid) -> None:
        Arena.__init__(self)
        self.grid = grid
        self.weak_from = self.strong_from = self.counted_to = CELL
        self.strong_to = grid.kinds
        self.dynamic = False
        self.reached = self.emptied = 0
        self.facts = self.zeros(2 * grid.total)
        self.depth = self.zeros(2 * grid.total)  # by fact: 1 for the assumption, 0 if not reached
        self.parent = self.zeros(2 * grid.total)
        self.reason = self.zeros(2 * grid.total)  # the rule by which it follows from its parent
        self.empty = self.zeros(grid.size * KINDS)
        self._gone = self.zeros(grid.size * KINDS)

    def spread(self, assumption: cython.int, reach: cython.int) -> cython.void:
        """Follow an assumption to a depth of `reach`, or if dynamic to the first empty rule."""
        self._clear()
        self._add(assumption, NONE, NONE, 1)
        index = 0
        while index < self.reached and not (self.dynamic and self.emptied):
            fact = self.facts[index]
            if self.depth[fact] >= reach:
                break
            if fact & 1:
                self._rule_out(fact)
            else:
                self._force(fact)
            index += 1

    def _clear(self) -> cython.void:
        for index in range(self.reached):
            fact = self.facts[index]
            self.depth[fact] = 0
            for kind in range(self.strong_from, self.counted_to):
                self._gone[self.grid.rules[(fact >> 1) * KINDS + kind]] = 0
        self.reached = self.emptied = 0

    def _add(
        self, fact: cython.int, parent: cython.int, reason: cython.int, depth: cython.int
    ) -> cython.void:
        self.facts[self.reached] = fact
        self.reached += 1
        self.depth[fact], self.parent[fact], self.reason[fact] = depth, parent, reason
        if not fact & 1:
            for kind in range(self.strong_from, self.counted_to):
                rule = self.grid.rules[(fact >> 1) * KINDS + kind]
                self._gone[rule] += 1
                if self._gone[rule] == self.grid.count[rule]:
                    self.empty[self.emptied] = rule
                    self.emptied += 1

    def _rule_out(self, fact: cython.int) -> cython.void:
        for kind in range(self.weak_from, self.grid.kinds):
            rule = self.grid.rules[(fact >> 1) * KINDS + kind]
            for index in range(self.grid.start[rule], self.grid.end[rule]):
                other = 2 * self.grid.members[index]
                if not self.depth[other] and other != fact - 1:
                    self._add(other, fact, rule, self.depth[fact] + 1)

    def _force(self, fact: cython.int) -> cython.void:
        for kind in range(self.strong_from, self.strong_to):
            rule = self.grid.rules[(fact >> 1) * KINDS + kind]
            if self.grid.count[rule] - (self._gone[rule] if self.dynamic else 1) == 1:
                for index in range(self.grid.start[rule], self.grid.end[rule]):
                    other = 2 * self.grid.members[index]
                    left: cython.bint = not self.depth[other] if self.dynamic else other != fact
                    if left and not self.depth[other + 1]:
                        self._add(other + 1, fact, rule, self.depth[fact] + 1)

    def path(self, fact: cython.int) -> list[int]:
        """The facts from this one back to the assumption."""
        facts = []
        while fact != NONE:
            facts.append(fact)
            fact = self.parent[fact]
        return facts
