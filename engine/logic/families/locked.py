# cython: infer_types=True
"""Locked sets: N rules whose members lie in N others, which then lose their other members.

Intersections, naked and hidden subsets and plain fish differ only in the kinds of those rules.
"""

import cython

if cython.compiled:
    from cython.cimports.engine.logic.combos import Combos
    from cython.cimports.engine.logic.hunt import Hunt
    from cython.cimports.engine.logic.terms import BOX, KINDS, NONE, ROW
else:
    from engine.logic.combos import Combos
    from engine.logic.hunt import Hunt
    from engine.logic.terms import BOX, KINDS, NONE, ROW


def pointing(hunt: Hunt, size: cython.int) -> None:
    for line in range(ROW, BOX):
        _intersections(hunt, BOX, line)


def claiming(hunt: Hunt, size: cython.int) -> None:
    for line in range(ROW, BOX):
        _intersections(hunt, line, BOX)


def naked_subset(hunt: Hunt, size: cython.int) -> None:
    combos = Combos(hunt, size, size)
    for house in reversed(range(hunt.grid.side * (hunt.grid.kinds - ROW))):
        if hunt.grid.gaps[house] > size:
            combos.over_cells(house)
            _offer_all(combos)


def hidden_subset(hunt: Hunt, size: cython.int) -> None:
    combos = Combos(hunt, size, size)
    for house in reversed(range(hunt.grid.side * (hunt.grid.kinds - ROW))):
        if hunt.grid.gaps[house] > size:
            combos.over_values(house)
            _offer_all(combos)


def fish(hunt: Hunt, size: cython.int) -> None:
    combos = Combos(hunt, size, size)
    for value in range(1, hunt.grid.side + 1):
        for line in range(ROW, BOX):
            combos.over_lines(line, value)
            _offer_all(combos)


@cython.cfunc
def _intersections(hunt: Hunt, base_kind: cython.int, cover_kind: cython.int) -> cython.void:
    grid = hunt.grid
    if grid.kinds <= BOX or not hunt.goes_on(grid.size):
        return
    for base in range(base_kind * grid.size, (base_kind + 1) * grid.size):
        if grid.count[base] >= 2:
            cover = grid.rules[grid.members[grid.start[base]] * KINDS + cover_kind]
            if grid.count[cover] > grid.count[base] and grid.confined(base, cover_kind):
                _offer(hunt, [base], [cover])
                if not hunt.goes_on(grid.side):
                    return


@cython.cfunc
def _offer_all(combos: Combos) -> cython.void:
    grid = combos.grid
    while combos.advance():
        spare = 0  # members of the covers outside the bases, with repeats
        for pick in range(combos.size):
            for index in range(grid.start[combos.bases[pick]], grid.end[combos.bases[pick]]):
                cover = grid.rules[grid.members[index] * KINDS + combos.kind]
                spare += grid.count[cover] - combos.uses[cover]
        if spare and combos.covered == combos.size:
            _offer(combos.hunt, combos.base_list(), combos.cover_list())


@cython.cfunc
def _offer(hunt: Hunt, bases: list[int], covers: list[int]) -> cython.void:
    """A direct technique places a hidden single that the eliminations would leave, and no more."""
    grid = hunt.grid
    base: cython.int = bases[0]
    kind = base // grid.size
    cover: cython.int
    victim: cython.int
    remove = []
    for cover in covers:
        for index in range(grid.start[cover], grid.end[cover]):
            if grid.rules[grid.members[index] * KINDS + kind] not in bases:
                remove.append(grid.members[index])
    if not hunt.key.startswith("direct"):
        hunt.offer(hunt.key, 0, 0, NONE, remove, (bases, covers, NONE))
        return
    for victim in remove:
        rule = grid.rules[victim * KINDS + kind]
        left = [member for member in grid.members_of(rule) if member not in remove]
        if len(left) == 1:
            hunt.offer(hunt.key, 0, 0, left[0], [], (bases, covers, rule))
