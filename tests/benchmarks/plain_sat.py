"""The plain CaDiCaL model: the peer on large boards, and a judge that shares no code with ours.

    python plain_sat.py SECONDS FILE

FILE has a board to a line. An alarm ends the program if a board takes SECONDS.
"""

import signal
import sys
from collections import defaultdict
from itertools import combinations

from pysat.solvers import Cadical195


def solutions(width, height, cells):
    """One variable for each candidate that the givens leave, and pairwise exactly-one clauses."""
    side = width * height

    def houses(cell):
        row, column = divmod(cell, side)
        return row, side + column, 2 * side + row // height * height + column // width

    free = [set(range(1, side + 1)) for _ in range(3 * side)]
    for cell, value in enumerate(cells):
        for house in houses(cell) if value else ():
            free[house].discard(value)
    candidates, groups = [], defaultdict(list)
    for cell in (cell for cell, value in enumerate(cells) if not value):
        row, column, box = houses(cell)
        for value in free[row] & free[column] & free[box]:
            candidates.append((cell, value))
            for key in (cell, (row, value), (column, value), (box, value)):
                groups[key].append(len(candidates))

    with Cadical195() as solver:
        for group in groups.values():
            solver.add_clause(group)
            for one, other in combinations(group, 2):
                solver.add_clause((-one, -other))
        while solver.solve():
            true = [literal for literal in solver.get_model() if literal > 0]
            placed = dict(candidates[literal - 1] for literal in true)
            yield [value or placed[cell] for cell, value in enumerate(cells)]
            solver.add_clause([-literal for literal in true])


if __name__ == "__main__":
    with open(sys.argv[2]) as file:
        for line in file:
            signal.alarm(int(sys.argv[1]))
            width, height, *cells = map(int, line.replace("_", "0").split())
            print(width, height, *next(solutions(width, height, cells)), flush=True)
